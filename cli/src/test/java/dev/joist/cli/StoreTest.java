package dev.joist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.Converter;
import dev.joist.converter.RecordWriter;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import dev.joist.inference.testing.Archives;
import dev.joist.s3.testing.Bucket;
import dev.joist.s3.testing.Message;
import dev.joist.s3.testing.Relay;
import dev.joist.validator.Contract;
import dev.joist.validator.Validator;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the commands against a bucket of a local S3 server. */
class StoreTest {
  private static final String LOAD =
      "load ~in --warehouse ~lake --catalog jdbc:sqlite:CATALOG --table t ";

  private final Bucket bucket = new Bucket();
  private final Relay relay = Bucket.RELAY;
  private Shell shell;

  @BeforeEach
  void start(@TempDir Path directory) {
    shell = new Shell(directory);
    bucket.put("in/a.jsonl", "{\"id\":1,\"k\":\"a\"}\n{\"id\":2,\"k\":\"b/c\"}\n");
  }

  @AfterEach
  void noUploadIsLeftOpen() {
    assertEquals(0, bucket.openUploads());
  }

  @Test
  void aConversionWithASecondPassGivesTheBytesOfALocalOne() throws IOException {
    String text = StoreProcessTest.noise() + "{\"id\":0.5}\n";
    shell.write("large.jsonl", text);
    bucket.put("large.jsonl", text);
    relay.on("GET [^?]* ", 5, (request, store) -> store.call().cutAfter(100_000));
    relay.on("PUT", 2, (request, store) -> Message.error(503, "SlowDown"));
    passes("convert large.jsonl -o out.parquet");
    passes("convert ~large.jsonl -o ~out.parquet");
    assertArrayEquals(
        Files.readAllBytes(shell.directory().resolve("out.parquet")), bucket.get("out.parquet"));
  }

  @Test
  void smallObjectsAreFetchedConcurrentlyAndEachByOneRequest() throws IOException {
    IntStream.range(0, 20)
        .forEach(i -> bucket.put("many/" + (char) ('a' + i) + ".json", "{\"i\":" + i + "}"));
    CountDownLatch all = new CountDownLatch(20);
    relay.always(
        "GET \\S*many/",
        (request, store) -> {
          all.countDown();
          return all.await(20, TimeUnit.SECONDS)
              ? store.call()
              : Message.error(403, "AccessDenied");
        });
    assertEquals(
        IntStream.range(0, 20).mapToObj(i -> "{'i':" + i + "}").collect(Collectors.joining()),
        shell.records(bucket.uri("many")));
    assertEquals(20, relay.requests("\\w+ \\S*many/").size());
  }

  @Test
  void anObjectThatIsReplacedAfterItsListingWritesNothing() {
    relay.on(
        "GET \\S*a.jsonl",
        1,
        (request, store) -> {
          bucket.put("in/a.jsonl", "{\"id\":3,\"k\":\"a\"}\n{\"id\":4,\"k\":\"b/c\"}\n");
          return store.call();
        });
    refuses("convert ~in -o ~out.parquet", "in/a.jsonl changed while it was being read");
    assertEquals(List.of("in/a.jsonl"), bucket.keys(""));
  }

  @Test
  void textsRejectsAndReportsGoToTheStoreToo() {
    bucket.put("in/b.jsonl", "{\"id\":3,\"k\":\"a\"}\n{bad\n");
    passes(
        "convert ~in -o ~out.parquet --rejects ~rejects.jsonl --max-rejects 1 --report json=~report.json");
    passes("infer ~in/a.jsonl -o ~schema.json");
    assertTrue(text("rejects.jsonl").contains(bucket.uri("in/b.jsonl")));
    assertTrue(text("report.json").contains(bucket.uri("out.parquet")));
    assertTrue(text("schema.json").contains("\"id\""));
  }

  @Test
  void aPartitionedOutputWritesItsSuccessMarkerLast() {
    bucket.put("out/", "");
    passes("convert ~in -o ~out/ --partition-by k");
    assertEquals(
        List.of("out/_SUCCESS", "out/k=a/part-00000.parquet", "out/k=b%2Fc/part-00000.parquet"),
        bucket.keys("out"));
    assertTrue(relay.requests("PUT").get(2).is("PUT \\S*_SUCCESS"));
  }

  @Test
  void aPartitionedOutputThatFailsLeavesNoObject() {
    relay.always("PUT \\S*k%3Db", (request, store) -> Message.error(403, "AccessDenied"));
    refuses("convert ~in -o ~out --partition-by k", "access denied");
    assertEquals(List.of(), bucket.keys("out"));
  }

  @Test
  void aFooterThatCannotBeReadDoesNotLetAnEmptyInputReplaceRows() throws IOException {
    passes("convert ~in -o ~out.parquet");
    shell.write("empty.jsonl", "");
    passes("infer ~in -o c.json");
    String again =
        "convert empty.jsonl -o ~out.parquet --overwrite --profile lenient --schema c.json";
    refuses(again, "is not replaced");
    relay.always("GET \\S*out.parquet ", (request, store) -> Message.error(403, "AccessDenied"));
    refuses(again, "access denied");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          validate gs://b/k                              | gs:// is not supported; Joist takes paths of this machine and s3://
          validate https://me:hunter2@127.0.0.1/*.json   | https:// is not supported
          convert ~in -o abfss://b/k                     | abfss:// is not supported
          validate s3://me:hunter2@b/k                   | a bucket's name
          validate s3://no-such-bucket/*.json            | the bucket does not exist
          convert ~in -o s3://no-such-bucket/k           | the bucket does not exist
          validate ~i                                    | no such file or directory
          validate ~none/                                | no file to read
          validate ~in --schema ~c.json                  | from a path of this machine
          convert ~in -o ~in                             | holds an input
          infer ~in -o ~in/a.jsonl --overwrite           | is also an input
          convert ~in -o ~out/                           | it is a directory
          convert ~in -o ~o --rejects ~in/new/r.jsonl    | the next run would read
          convert ~in -o ~o --rejects ~o                 | named for two outputs
          convert ~in -o ~old/x                          | exists; replace it with --overwrite
          convert ~in -o ~old --partition-by k           | is not empty
          convert ~in -o ~old --partition-by k --overwrite | joist load
          load ~in --warehouse ~lake --table t           | name one with --catalog
          load ~none/*.json --warehouse lake --table t   | no file to read
          load ~none --warehouse lake --table t          | no such file or directory
          """)
  void aCommandOnS3ThatCannotRunExitsWithStatusTwoAndOneErrorLine(String line, String cause) {
    bucket.put("old/x", "x");
    refuses(line, cause);
    assertEquals(List.of("in/a.jsonl", "old/x"), bucket.keys(""));
  }

  @Test
  void theStatusOfAMistypedPrefixIsAnError() {
    passes(LOAD);
    refuses(LOAD.replace("load ~in", "table status ~none"), "no such file or directory");
  }

  @Test
  void aRerunOfALoadFetchesNoObjectOfTheInput() throws IOException {
    bucket.put("in/b.tar.gz", Archives.gzip(Archives.tar("c.json", "{\"id\":3}")));
    bucket.put("in/c.zip", Archives.zip("c.json", "{\"id\":4}"));
    String load = LOAD + "--include '*.jsonl' --include '*.json' --include *.gz --include *.zip";
    assertTrue(passes(load).contains("loaded 4 rows"));
    relay.reset();
    assertTrue(passes(load).contains("nothing new for default.t; skipped 3 files"));
    assertEquals(List.of(), relay.requests("\\w+ \\S*/in/"));
  }

  @Test
  void aTableInS3LoadsAGrownFileWithUpsertsAndRejectsDespiteALostReply() {
    relay.on(
        "PUT",
        3,
        (request, store) -> {
          store.call();
          throw new EOFException();
        });
    String load = LOAD + "--primary-key id --rejects ~bad --max-rejects 1";
    assertTrue(passes(load).contains("loaded 2 rows"));
    bucket.put("in/a.jsonl", text("in/a.jsonl") + "{\"id\":2,\"k\":\"new\"}\n{bad\n");
    String second = passes(load);
    assertTrue(
        second.contains("loaded 1 row ") && second.contains("1 row of the table replaced"), second);
    assertEquals(1, bucket.keys("bad/").size());
  }

  @Test
  void aLoadThatFailsLeavesNoObject() {
    relay.always("PUT \\S*_joist", (request, store) -> Message.error(403, "AccessDenied"));
    refuses(LOAD, "access denied");
    assertEquals(List.of(), bucket.keys("lake"));
    relay.reset();
    assertTrue(passes(LOAD).contains("loaded 2 rows"));
  }

  @Test
  void aDeniedRequestForTableMetadataIsNotRetried() {
    passes(LOAD);
    relay.reset();
    relay.always("GET \\S*metadata.json", (request, store) -> Message.error(403, "AccessDenied"));
    refuses(LOAD, "access denied");
    assertEquals(1, relay.requests("GET \\S*metadata.json").size());
  }

  @Test
  void anOutputThatFailsLeavesNoRejectsFile() {
    relay.always("PUT \\S*out", (request, store) -> Message.error(403, "AccessDenied"));
    refuses("convert ~in -o ~out --rejects ~rejects", "access denied");
    assertEquals(List.of("in/a.jsonl"), bucket.keys(""));
  }

  @Test
  void aZipIsFetchedAboutTwiceInWhateverOrderItsMembersLie() throws IOException {
    List<String> records = StoreProcessTest.noise().lines().limit(3_000).toList();
    byte[] zip =
        Archives.zip(
            IntStream.range(0, records.size())
                .boxed()
                .flatMap(i -> Stream.of(i + ".json", records.get(i)))
                .toArray(String[]::new));
    passes("validate " + bucket.put("in.zip", zip));
    assertTrue(relay.requests("GET").size() < 30);
  }

  @Test
  void theLibraryReadsAndWritesS3Uris() throws IOException {
    Converter converter =
        Converter.builder()
            .validator(
                Validator.builder()
                    .contract(Contract.parse("{\"properties\":{\"id\":{\"type\":\"integer\"}}}"))
                    .build())
            .build();
    try (RecordWriter writer = converter.open(bucket.uri("one.parquet"))) {
      assertEquals(List.of(), writer.append("{\"id\":1}".getBytes(UTF_8)));
      writer.commit();
    }
    Result result =
        converter.convert(
            Input.builder().glob(bucket.put("one.json", "{\"id\":1}")).build(),
            bucket.uri("two.parquet"));
    assertEquals(bucket.uri("two.parquet"), result.outputs().get(0).path());
    assertArrayEquals(bucket.get("two.parquet"), bucket.get("one.parquet"));
  }

  private String text(String key) {
    return new String(bucket.get(key), UTF_8);
  }

  /**
   * Runs a command line in which ~ stands for the bucket's URI, and CATALOG for a local SQLite
   * file.
   */
  private Shell.Run run(String line) {
    return shell.run(
        line.replace("~", bucket.uri("")).replace("CATALOG", shell.directory() + "/catalog.db"));
  }

  private String passes(String line) {
    Shell.Run run = run(line);
    assertEquals(0, run.status(), run.err());
    return run.err();
  }

  private void refuses(String line, String cause) {
    Shell.Run run = run(line);
    assertEquals(List.of(2, 1L), List.of(run.status(), run.err().lines().count()), run.err());
    assertTrue(run.err().contains(cause) && !run.err().contains("hunter2"), run.err());
  }
}
