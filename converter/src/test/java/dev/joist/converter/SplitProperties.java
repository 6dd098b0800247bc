package dev.joist.converter;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Result;
import dev.joist.inference.testing.Samples;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each part of a split is what a run on just its records gives, under tiny chunks, forced spills
 * and several threads.
 */
class SplitProperties {
  private static final FieldPath TYPE = FieldPath.parse("type");
  private static final List<String> VALUES =
      List.of("7", "1.5", "true", "\"a\"", "\"2026-03-01\"", "[1]", "{\"x\":1}", "null");

  static IntStream seeds() {
    return IntStream.range(0, 32);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void eachPartEqualsARunOnItsOwnRecords(int seed, @TempDir Path directory) throws SQLException {
    Random random = new Random(seed);
    List<String> types =
        IntStream.range(0, 50 + random.nextInt(300))
            .mapToObj(line -> "t" + random.nextInt(1 + line / 40))
            .toList();
    boolean isMixed = seed % 4 == 3;
    List<String> records =
        IntStream.range(0, types.size())
            .mapToObj(line -> record(types.get(line), line, isMixed, random))
            .toList();
    Supplier<Converter.Builder> converter = () -> converterOf(seed);
    SmallRuns runs = SmallRuns.of(random, random.nextBoolean(), 1 + random.nextInt(4));

    Result split =
        runs.running(converter.get().splitBy(TYPE).build())
            .convert(
                Samples.named("in.jsonl", String.join("\n", records)),
                directory.resolve("split/{}.parquet"));

    assertEquals(
        types.stream().distinct().toList(), split.parts().stream().map(Result.Part::name).toList());
    assertEquals(split.ok(), Files.exists(directory.resolve("split")));
    for (Result.Part part : split.parts()) {
      // Blank lines keep each record on its line.
      String own =
          IntStream.range(0, types.size())
              .mapToObj(line -> types.get(line).equals(part.name()) ? records.get(line) : "")
              .collect(joining("\n"));
      Path file = directory.resolve(part.name() + ".parquet");
      Result alone = converter.get().build().convert(Samples.named("in.jsonl", own), file);
      assertEquals(Samples.findings(alone), Samples.findings(part.result().orElseThrow()));
      if (split.ok()) {
        assertEquals(alone.schema(), part.result().orElseThrow().schema());
        assertEquals(alone.rows(), part.result().orElseThrow().rows());
        assertEquals(rowsOf(file), rowsOf(directory.resolve("split").resolve(file.getFileName())));
      }
    }
  }

  /**
   * Each type has its own kind of value in {@code v}. A late fraction changes the type of {@code
   * n}.
   */
  private static String record(String type, int line, boolean isMixed, Random random) {
    int kind =
        isMixed && random.nextInt(60) == 0
            ? random.nextInt(VALUES.size())
            : type.hashCode() % (VALUES.size() - 1);
    return "{\"type\":\""
        + type
        + "\",\"id\":"
        + random.nextInt(40)
        + ",\"line\":"
        + line
        + ",\"n\":"
        + (line > 100 && random.nextInt(30) == 0 ? "0.5" : random.nextInt(3))
        + ",\"v\":"
        + VALUES.get(kind)
        + "}";
  }

  private static Converter.Builder converterOf(int seed) {
    return switch (seed % 3) {
      case 0 -> Converter.builder();
      case 1 ->
          Converter.builder()
              .primaryKey(FieldPath.parse("id"))
              .orderByDescending(FieldPath.parse("n"))
              .unique(FieldPath.parse("line"));
      default -> Converter.builder().partitionBy("id");
    };
  }

  private static String rowsOf(Path output) throws SQLException {
    return DuckDb.text(
        "SELECT to_json(t) FROM read_parquet("
            + (Files.isDirectory(output) ? "FILE || '/*/*.parquet'" : "FILE")
            + ") t",
        output);
  }
}
