package dev.joist.converter;

import static dev.joist.converter.ForeignFiles.open;
import static dev.joist.converter.ForeignFiles.print;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.converter.column.Batch;
import dev.joist.converter.column.LeafType.Logical;
import dev.joist.converter.column.Node;
import dev.joist.converter.column.Rows;
import dev.joist.converter.parquet.Encoders;
import dev.joist.converter.parquet.FileOptions;
import dev.joist.converter.parquet.ParquetWriter;
import dev.joist.converter.reader.BatchReader;
import dev.joist.converter.reader.ParquetReader;
import dev.joist.converter.reader.Projection;
import dev.joist.converter.reader.RowFilter;
import dev.joist.core.testing.RandomData;
import dev.joist.core.work.Workers;
import dev.joist.inference.Result;
import dev.joist.inference.testing.Samples;
import dev.joist.validator.Profile;
import dev.joist.validator.Validator;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

/** Converts random data, and reads it back with Joist's own reader in batches of any size. */
class ReadingProperties {
  private static final Validator LENIENT = Validator.builder().profile(Profile.LENIENT).build();

  private Path file;

  @BeforeProperty
  void chooseFile() throws IOException {
    file = Files.createTempFile("joist", ".parquet");
  }

  @AfterProperty
  void removeFile() throws IOException {
    Files.deleteIfExists(file);
  }

  @Property(seed = "1", tries = 250)
  void theRowsThatAreNotDeletedArePrintedAsTheyWereWritten(@ForAll long seed) throws IOException {
    RandomData data = new RandomData(seed);
    List<Map<String, Object>> records = convertSome(data);
    RowFilter filter = anyFilter(data.random(), records.size());
    ParquetReader reader = open(Files.readAllBytes(file));
    Projection whole = Projection.whole(reader, Map.of());

    List<Object> printed = RandomData.parse(print(reader.read(whole, filter)));

    List<Map<String, Object>> kept = kept(records, filter);
    assertEquals(kept.size(), printed.size());
    for (int row = 0; row < kept.size(); row++) {
      assertSameValue(kept.get(row), printed.get(row), whole.schema());
    }
  }

  @Property(seed = "2", tries = 150)
  void batchesThatAreReadAndWrittenAgainHoldTheSameRows(@ForAll long seed) throws IOException {
    RandomData data = new RandomData(seed);
    Random random = data.random();
    List<Map<String, Object>> records = convertSome(data);
    RowFilter filter = anyFilter(random, records.size());
    ParquetReader reader = open(Files.readAllBytes(file));
    BatchReader batches = reader.read(Projection.whole(reader, Map.of()), filter);
    Node schema = batches.schema();
    FileOptions options =
        new FileOptions(
            data.pick(List.of(Codec.values())).ofParquet(),
            1 + random.nextInt(100_000),
            Long.MAX_VALUE);

    try (Workers workers = new Workers(2);
        OutputStream out = Files.newOutputStream(file)) {
      ParquetWriter writer = new ParquetWriter(out, new Encoders(workers, options));
      long rows = 0;
      for (Batch batch = new Batch(schema); batches.next(batch); batch = new Batch(schema)) {
        int first = (int) batches.firstPosition();
        assertEquals(rows, first - filter.deleted().get(0, first).cardinality());
        rows += batch.rows();
        writer.add(Rows.of(batch, () -> {}), schema);
      }
      writer.finish(schema);
    }

    ParquetJava.assertHolds(kept(records, filter), file);
  }

  private List<Map<String, Object>> convertSome(RandomData data) {
    List<Map<String, Object>> records = data.records();
    Converter converter =
        Converter.builder()
            .validator(LENIENT)
            .compression(data.pick(List.of(Codec.values())))
            .overwrite(true)
            .build();
    Result result =
        SmallRuns.of(data.random(), /* byteScanner= */ true, 2)
            .convert(converter, Samples.json(data.writeLines(records)), file);
    net.jqwik.api.Assume.that(result.ok());
    return records;
  }

  /** Returns a filter that deletes none, some or all of the rows. */
  private static RowFilter anyFilter(Random random, int rows) {
    int quarters = random.nextInt(5);
    BitSet deleted = new BitSet();
    IntStream.range(0, rows).filter(row -> random.nextInt(4) < quarters).forEach(deleted::set);
    return RowFilter.without(deleted).inBatchesOfAtMost(1 << random.nextInt(16));
  }

  private static List<Map<String, Object>> kept(
      List<Map<String, Object>> records, RowFilter filter) {
    return IntStream.range(0, records.size())
        .filter(row -> !filter.deleted().get(row))
        .mapToObj(records::get)
        .toList();
  }

  private static void assertSameValue(Object sent, Object printed, Node field) {
    if (sent == null || printed == null) {
      assertEquals(sent, printed);
      return;
    }
    switch (field.form()) {
      case STRUCT -> {
        Map<?, ?> members = new HashMap<>((Map<?, ?>) sent);
        members.values().removeIf(Objects::isNull);
        assertEquals(members.keySet(), ((Map<?, ?>) printed).keySet());
        members.forEach(
            (name, value) ->
                assertSameValue(
                    value, ((Map<?, ?>) printed).get(name), field.child((String) name)));
      }
      case MAP -> {
        assertEquals(
            List.copyOf(((Map<?, ?>) sent).keySet()), List.copyOf(((Map<?, ?>) printed).keySet()));
        assertSameEntries(
            ((Map<?, ?>) sent).values(),
            ((Map<?, ?>) printed).values(),
            field.children().get(0).child("value"));
      }
      case LIST ->
          assertSameEntries(
              (List<?>) sent, (List<?>) printed, field.children().get(0).child("element"));
      case INT64, DECIMAL ->
          assertEquals(0, new BigDecimal(digits(sent)).compareTo(new BigDecimal(digits(printed))));
      case DOUBLE ->
          assertEquals(
              digits(sent).equals("-0") ? 0.0 : Double.parseDouble(digits(sent)),
              Double.parseDouble(digits(printed)));
      case TIME -> {
        String zone = field.type().is(Logical.TIMESTAMP) ? "" : "Z";
        assertEquals(
            OffsetDateTime.parse(sent.toString().replace(' ', 'T') + zone).toInstant(),
            Instant.parse(printed + zone));
      }
      default -> assertEquals(sent, printed);
    }
  }

  private static void assertSameEntries(Collection<?> sent, Collection<?> printed, Node field) {
    assertEquals(sent.size(), printed.size());
    Iterator<?> rest = printed.iterator();
    sent.forEach(entry -> assertSameValue(entry, rest.next(), field));
  }

  private static String digits(Object number) {
    return ((RandomData.Literal) number).text();
  }
}
