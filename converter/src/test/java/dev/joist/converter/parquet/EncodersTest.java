package dev.joist.converter.parquet;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.column.Node;
import dev.joist.converter.column.Rows;
import dev.joist.core.work.Workers;
import dev.joist.inference.Type;
import dev.joist.shaded.org.apache.parquet.format.CompressionCodec;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EncodersTest {
  private static final Node SCHEMA =
      Node.of(new Type.Struct(List.of(new Type.Field("text", Type.Scalar.STRING))));

  @ParameterizedTest
  @ValueSource(ints = {1_000_000, 3_900_000, 50_000_000})
  void smallBatchesSoonStopReservingTheRoomOfALargeOne(int largeBytes) {
    Encoders encoders = new Encoders(new Workers(1), FileOptions.of(CompressionCodec.SNAPPY));
    encoders.shred(oneValueOf(largeBytes), SCHEMA);
    encoders.shred(oneValueOf(10), SCHEMA);

    assertTrue(encoders.shred(oneValueOf(10), SCHEMA).memory() < 1_000);
  }

  private static Rows oneValueOf(int bytes) {
    return new Rows(
        1,
        bytes,
        batch -> {
          batch.addRows(1);
          SCHEMA
              .children()
              .get(0)
              .physical()
              .writeBytes(new byte[bytes], batch.addValue(SCHEMA.children().get(0)));
        },
        () -> {});
  }
}
