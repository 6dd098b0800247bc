package dev.joist.converter;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.core.json.JsonFile;
import dev.joist.core.testing.RandomData;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import dev.joist.inference.testing.Samples;
import dev.joist.shaded.org.apache.commons.io.file.PathUtils;
import dev.joist.validator.Profile;
import dev.joist.validator.Validator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.junit.jupiter.api.Assumptions;

/**
 * Damages inputs at random, and checks that a run either fails or accounts for every byte that can
 * be recovered.
 */
class DamageProperties {
  private static final Converter.Builder LENIENT =
      Converter.builder()
          .overwrite(true)
          .maxRejectsPercent(100)
          .validator(Validator.builder().profile(Profile.LENIENT).threads(1).build());

  /**
   * The command-line tool that writes one input format, and serves as the reference for what a
   * damaged file still holds.
   */
  enum Tool {
    CAT(""),
    GZIP(".gz"),
    ZSTD(".zst"),
    BZIP2(".bz2"),
    XZ(".xz"),
    LZ4(".lz4");

    final String suffix;

    Tool(String suffix) {
      this.suffix = suffix;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private Path directory;

  @BeforeProperty
  void makeDirectory() throws IOException {
    directory = Files.createTempDirectory("joist");
  }

  @AfterProperty
  void removeDirectory() throws IOException {
    PathUtils.deleteDirectory(directory);
  }

  @Property(seed = "1", tries = 1_500)
  void damagedPlainTextFailsOrIsFullyAccountedFor(@ForAll long seed) throws Exception {
    check(Tool.CAT, new Random(seed));
  }

  @Property(seed = "2", tries = 1_200)
  void damagedCompressedTextFailsOrIsFullyAccountedFor(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    Tool tool = Tool.values()[1 + random.nextInt(Tool.values().length - 1)];
    Assumptions.assumeTrue(Samples.isInstalled(tool.toString()), tool + " is not on the PATH");
    check(tool, random);
  }

  private void check(Tool tool, Random random) throws Exception {
    ByteArrayOutputStream frames = new ByteArrayOutputStream();
    for (int count = 1 + random.nextInt(4); count > 0; count--) {
      byte[] text = records(random).getBytes(UTF_8);
      frames.write(
          tool == Tool.CAT
              ? text
              : run(
                      text,
                      tool
                          + " -c"
                          + (tool == Tool.ZSTD && random.nextBoolean() ? " --no-check" : ""))
                  .orElseThrow());
    }
    byte[] damaged = damage(frames.toByteArray(), random);
    Path output = directory.resolve("out.parquet");
    Path rejects = directory.resolve("rejects.jsonl");
    Result result =
        LENIENT
            .rejects(rejects)
            .build()
            .convert(Input.builder().bytes("in.jsonl" + tool.suffix, damaged).build(), output);
    if (!result.ok()) {
      return;
    }

    Optional<byte[]> recovered =
        tool == Tool.CAT ? Optional.of(damaged) : run(damaged, tool + " -dc");
    assertTrue(recovered.isPresent(), tool + " notices the damage, and Joist does not");
    String all = new String(recovered.get(), ISO_8859_1);
    List<Integer> lineStarts =
        Pattern.compile("\\A|\r\n?|\n")
            .matcher("?" + all)
            .results()
            .map(end -> Math.max(0, end.end() - 1))
            .toList();
    int done = 0;
    StringBuilder kept = new StringBuilder();
    for (Object line : RandomData.parse(Files.readString(rejects))) {
      Map<?, ?> reject = (Map<?, ?>) line;
      byte[] own =
          reject.get("record") instanceof String text
              ? text.getBytes(UTF_8)
              : Base64.getDecoder().decode((String) reject.get("record_base64"));
      int lineStart =
          lineStarts.get(Integer.parseInt(((RandomData.Literal) reject.get("line")).text()) - 1);
      int start = all.indexOf(new String(own, ISO_8859_1), Math.max(done, lineStart));
      assertTrue(start >= 0, "a reject is not a part of the input");
      kept.append(all, done, start);
      done = start + own.length;
    }
    List<Map<String, Object>> rows = new ArrayList<>();
    for (Object value :
        RandomData.parse(
            new String(
                kept.append(all.substring(done))
                    .toString()
                    .replace('\036', ' ')
                    .getBytes(ISO_8859_1),
                UTF_8))) {
      Map<String, Object> row = JsonFile.asObject(value).orElseThrow();
      assertFalse(
          row.containsKey("inner"),
          "a part of a record became a row in " + new String(recovered.get(), UTF_8));
      rows.add(row);
    }
    assertEquals(rows.size(), result.records());
    // DuckDB renames a column whose key a flipped bit has put in another case.
    if (!Samples.findings(result).contains("key-name")) {
      DuckDb.assertHolds(rows, result.schema().orElseThrow(), output);
    }
  }

  private static String records(Random random) {
    List<String> layouts =
        List.of(
            "{\"id\":#,\"parts\":[{\"inner\":1},{\"inner\":2}],\"note\":\"é {}\"}\n",
            "{\"id\":#,\"parts\":[\n  {\"inner\":1}\n]}\n",
            "{\n  \"id\": #,\n  \"part\":\n  {\"inner\": 1}\n}\r\n");
    return random
        .ints(1 + random.nextInt(8), 0, 100_000)
        .mapToObj(id -> layouts.get(id % layouts.size()).replace("#", Integer.toString(id)))
        .collect(joining());
  }

  private static byte[] damage(byte[] whole, Random random) {
    int at = random.nextInt(whole.length);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(whole, 0, at);
    switch (random.nextInt(4)) {
      case 0 -> at = whole.length;
      case 1 -> out.write(whole[at++] ^ (1 << random.nextInt(Byte.SIZE)));
      case 2 -> out.writeBytes(new byte[1 + random.nextInt(8)]);
      default ->
          random
              .ints(1 + random.nextInt(8), 0, 256)
              .forEach(junk -> out.write(junk % 8 == 0 ? '\n' : junk));
    }
    out.write(whole, at, whole.length - at);
    return out.toByteArray();
  }

  /** Returns what a command prints, if it succeeds. */
  private Optional<byte[]> run(byte[] input, String command) throws Exception {
    Process process =
        new ProcessBuilder(command.split(" "))
            .redirectInput(Files.write(directory.resolve("stdin"), input).toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    byte[] printed = process.getInputStream().readAllBytes();
    return process.waitFor() == 0 ? Optional.of(printed) : Optional.empty();
  }
}
