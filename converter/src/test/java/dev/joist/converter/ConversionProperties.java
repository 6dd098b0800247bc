package dev.joist.converter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.converter.internal.job.Conversion;
import dev.joist.converter.internal.job.Settings;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import dev.joist.inference.spi.scan.ScanOptions;
import dev.joist.inference.testing.RandomData;
import dev.joist.validator.Profile;
import dev.joist.validator.Validator;
import dev.joist.validator.spi.Check;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

/** Tiny chunks and row groups here bring on every change of schema that large inputs have. */
class ConversionProperties {
  private static final Validator LENIENT = Validator.builder().profile(Profile.LENIENT).build();

  private Path output;

  @BeforeProperty
  void chooseOutput() throws IOException {
    output = Files.createTempFile("joist", ".parquet");
  }

  @AfterProperty
  void removeOutput() throws IOException {
    Files.deleteIfExists(output);
  }

  @Property(seed = "1", tries = 400)
  void anyDataComesBackUnchanged(@ForAll long seed) throws SQLException {
    RandomData data = new RandomData(seed);
    List<Map<String, Object>> records = data.records();
    byte[] text = data.write(records).getBytes(UTF_8);
    Input input =
        data.random().nextBoolean()
            ? Input.of(text)
            : Input.builder().stream("<bytes>", new ByteArrayInputStream(text)).build();

    Result result = convert(input, new Random(seed), /* byteScanner= */ true, 2);

    assertEquals(LENIENT.validate(Input.of(text)), result);
    if (result.ok()) {
      DuckDb.assertHolds(records, result.schema().orElseThrow(), output);
    } else {
      assertEquals("limit", result.findings().get(0).rule());
    }
  }

  @Property(seed = "2", tries = 300)
  void neitherThreadsNorTheParserChangeTheBytes(@ForAll long seed) throws IOException {
    RandomData data = new RandomData(seed);
    String text = data.write(data.records());
    Input input = Input.of(data.random().nextBoolean() ? text.getBytes(UTF_8) : data.damage(text));

    Result byJackson = convert(input, new Random(seed), /* byteScanner= */ false, 1);
    byte[] bytes = Files.readAllBytes(output);

    assertEquals(byJackson, convert(input, new Random(seed), /* byteScanner= */ true, 4));
    assertArrayEquals(bytes, Files.readAllBytes(output));
  }

  private Result convert(Input input, Random random, boolean byteScanner, int threads) {
    ScanOptions scan = LENIENT.check().scan().withChunks(1 + random.nextInt(2_000), byteScanner);
    Check check = new Check(LENIENT.check().judge(), scan, threads);
    Codec codec = List.of(Codec.values()).get(random.nextInt(Codec.values().length));
    return Conversion.run(
        Settings.of(check, codec).withOverwrite().withRowGroupBytes(1 + random.nextInt(10_000)),
        input.resolve(),
        output);
  }
}
