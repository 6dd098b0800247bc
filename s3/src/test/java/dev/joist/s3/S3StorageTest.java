package dev.joist.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.core.storage.Output;
import dev.joist.core.storage.OutputFile;
import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StorageException;
import dev.joist.core.storage.Storages;
import dev.joist.core.testing.StorageContract;
import dev.joist.s3.testing.Bucket;
import dev.joist.s3.testing.Message;
import dev.joist.s3.testing.Relay;
import dev.joist.shaded.org.apache.commons.lang3.exception.ExceptionUtils;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class S3StorageTest extends StorageContract {
  private static final String LIST = "GET \\S*list-type";
  private static final String GET = "GET [^?]* ";
  private static final String PART = "PUT .*partNumber";
  private static final String LAST = "PUT [^?]* |POST .*uploadId";

  private final Bucket bucket = new Bucket();
  private final Relay relay = Bucket.RELAY;

  @Override
  protected Storage storage() {
    return Storages.HERE;
  }

  @Override
  protected String name(String relative) {
    return bucket.uri(relative);
  }

  @AfterEach
  void noUploadIsLeftOpen() {
    assertEquals(0, bucket.openUploads());
  }

  @Test
  void folderMarkersAreNotListedAsFiles() throws IOException {
    List.of("in/", "in/empty/", "in/old_$folder$").forEach(key -> bucket.put(key, ""));
    bucket.put("in/é 東.json", "{}");
    assertEquals("in/é 東.json", found("in/*.json"));
    assertEquals("in/é 東.json", found("in"));
    assertEquals(
        List.of("empty", "é 東.json"),
        path("in").list().stream().map(entry -> entry.path().fileName()).sorted().toList());
  }

  /**
   * The relay fakes the responses, because S3Proxy treats keys as file names and cannot store these
   * keys.
   */
  @ParameterizedTest
  @ValueSource(strings = {"a//b.json", "a/../b.json", "./b.json", "b\u0001\n?#;.json"})
  void keysWithDotsDoubleSlashesOrControlCharactersAreNotNormalized(String key) throws IOException {
    relay.always(LIST, (request, store) -> page(false, "", "in/" + key));
    relay.always(GET, (request, store) -> Message.error(404, "NoSuchKey"));
    assertEquals("in/" + key, found("in/"));
    assertThrows(NoSuchFileException.class, () -> path("in/" + key).open(0));
    String sent = relay.requests(GET).get(0).line().split(" ", -1)[1];
    assertEquals(name("in/" + key), "s3:/" + URLDecoder.decode(sent, UTF_8));
  }

  @Test
  void aTreeTakesOneListingAndAGlobListsOnlyItsLiteralPrefix() throws IOException {
    List.of("in/a/1/x.json", "in/b/2/x.json").forEach(key -> bucket.put(key, "{}"));
    assertEquals("in/a/1/x.json|in/b/2/x.json", found("in"));
    assertEquals(1, relay.requests(LIST + ".*max-keys=1000").size());
    assertEquals("in/b/2/x.json", found("in/b*/*/x.json"));
    assertEquals(2, relay.requests(LIST + ".*max-keys=1000.*prefix=in%2Fb").size());
  }

  @Test
  void aListingContinuesPastAnEmptyPageAndIgnoresARepeatedKey() throws IOException {
    relay.always(LIST + ".*token=two", (request, store) -> page(true, "three"));
    relay.always(
        LIST + ".*token=three", (request, store) -> page(false, "", "in/a.json", "in/b.json"));
    relay.always(LIST, (request, store) -> page(true, "two", "in/a.json"));
    assertEquals("in/a.json|in/b.json", found("in/"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"same", ""})
  void aRepeatedOrMissingContinuationTokenFailsTheListing(String token) {
    relay.always(LIST, (request, store) -> page(true, token, "in/a.json"));
    assertEquals(
        "cannot list " + name("in") + ": the store's pages do not lead to an end",
        refusal(() -> found("in/")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"<Error><Code>InternalError</Code></Error>", "<html></html>", ""})
  void aStatus200ResponseThatIsNotAListingFailsTheListing(String body) {
    relay.always(LIST, (request, store) -> Message.reply(200, body));
    assertTrue(refusal(() -> path("in").list()).startsWith("cannot list "));
  }

  @Test
  void aTruncatedListingResponseIsRetried() throws IOException {
    bucket.put("in/a.json", "{}");
    relay.on(LIST, 2, (request, store) -> store.call().cutAfter(200));
    assertEquals(1, path("in").list().size());
  }

  @Test
  void filesBelowAPrefixAreFoundWhenHeadIsForbidden() throws IOException {
    bucket.put("in/a.json", "{}");
    relay.always("HEAD", (request, store) -> Message.error(403, "AccessDenied"));
    assertEquals("in/a.json", found("in"));
    assertEquals("in/a.json", found("in/*.json"));
  }

  @Test
  void aSingleObjectIsFoundWithoutPermissionToList() throws IOException {
    bucket.put("a.json", "{}");
    relay.always(LIST, (request, store) -> Message.error(403, "AccessDenied"));
    assertEquals("a.json", found("a.json"));
    assertEquals("cannot list " + name("b") + ": access denied", refusal(() -> found("b")));
  }

  @Test
  void everyKindOfRequestIsRetriedAfter503() throws IOException {
    for (String kind : List.of("POST .*uploads", PART, LAST, "HEAD", GET, LIST)) {
      relay.on(kind, 2, (request, store) -> Message.error(503, "SlowDown"));
    }
    write(path("a"), false, LARGE);
    assertEquals(LARGE.length, path("a").stat().orElseThrow().size());
    assertArrayEquals(LARGE, read(path("").list().get(0).path().fetch(0, LARGE.length)));
  }

  @Test
  void aDownloadResumesAfterEveryBrokenConnection() throws IOException {
    bucket.put("a", LARGE);
    relay.on(GET, 2, (request, store) -> store.call().cutAfter(0));
    relay.always(GET, (request, store) -> store.call().cutAfter(700_001));
    assertArrayEquals(LARGE, read(path("a").stat().orElseThrow().path().fetch(0, LARGE.length)));
  }

  @Test
  void aBodyThatNeverComesFailsTheRead() {
    bucket.put("a", "text");
    relay.always(GET, (request, store) -> store.call().cutAfter(0));
    assertEquals(
        "cannot read " + name("a") + ": the connection to the store broke",
        refusal(() -> read(path("a").open(0))));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anObjectThatIsReplacedFailsTheRead(boolean storeKnowsIfMatch) throws IOException {
    bucket.put("a", LARGE);
    try (InputStream in = path("a").open(0)) {
      bucket.put("a", new byte[LARGE.length]);
      if (!storeKnowsIfMatch) {
        relay.always(
            GET,
            (request, store) ->
                new Message(
                    "HTTP/1.1 206 X",
                    Map.of(
                        "ETag",
                        "other",
                        "Content-Range",
                        request.headers().get("Range").replace('=', ' ') + "/" + LARGE.length),
                    new byte[1],
                    -1));
      }
      assertEquals(
          name("a") + " changed while it was being read; run again when it is complete",
          refusal(in::readAllBytes));
    }
  }

  @Test
  void aRangeReadFailsIfTheStoreSendsTheWholeObject() {
    relay.always(GET, (request, store) -> Message.reply(200, "whole"));
    assertEquals(
        "cannot read " + name("a") + ": the store did not send the range that was asked for",
        refusal(() -> path("a").open(2)));
  }

  @Test
  void uploadPartsHaveEqualSizesAndUseContentMd5() throws IOException {
    write(path("a"), false, LARGE);
    assertEquals(
        List.of("1445569", "16777216", "16777216"),
        relay.requests(PART).stream()
            .map(part -> part.headers().get("Content-Length"))
            .sorted()
            .toList());
    assertTrue(
        relay.requests(PART).stream()
            .allMatch(
                part ->
                    part.headers().containsKey("Content-MD5")
                        && !part.headers().containsKey("x-amz-trailer")));
  }

  @Test
  void aPartThatFailsLeavesTheOldObject() {
    bucket.put("a", "old");
    relay.always(PART + "=2", (request, store) -> Message.error(500, "InternalError"));
    assertEquals(
        "cannot write " + name("a") + ": the store answered 500 InternalError",
        refusal(() -> write(path("a"), true, LARGE)));
    assertEquals("old", new String(bucket.get("a"), UTF_8));
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "1, 9", "35000001, 1", "35000001, 9"})
  void anUploadSucceedsWhenTheResponseToItsFinalRequestIsLost(int size, int times)
      throws IOException {
    relay.on(
        LAST,
        times,
        (request, store) -> {
          store.call();
          throw new EOFException();
        });
    write(path("a"), false, Arrays.copyOf(LARGE, size));
    assertArrayEquals(Arrays.copyOf(LARGE, size), bucket.get("a"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"<Error><Code>InternalError</Code></Error>", "  "})
  void anUploadFailsOnStatus200WithoutAnEtag(String body) {
    relay.always(LAST, (request, store) -> Message.reply(200, body));
    assertTrue(refusal(() -> write(path("a"), false, LARGE)).startsWith("cannot write "));
    assertEquals(List.of(), bucket.keys(""));
  }

  @Test
  void aConflictOfConditionalWritesIsRetried() throws IOException {
    relay.on(LAST, 1, (request, store) -> Message.error(409, "ConditionalRequestConflict"));
    write(path("a"), false, new byte[1]);
    assertEquals(List.of("a"), bucket.keys(""));
  }

  @Test
  void aRunThatLosesTheRaceForAPrefixDeletesOnlyItsOwnFiles() throws IOException {
    try (Output output = path("out").create(false)) {
      output.makeDirectory();
      try (OutputFile file = output.file("k=a/part")) {
        file.finish();
      }
      List.of("out/k=b/part", "out/_SUCCESS").forEach(key -> bucket.put(key, ""));
      assertThrows(StorageException.class, output::commit);
    }
    assertEquals(List.of("out/_SUCCESS", "out/k=b/part"), bucket.keys(""));
  }

  @Test
  void anInterruptedThreadStillAbortsItsMultipartUpload() throws IOException {
    try (Output output = path("a").create(false)) {
      output.file().stream().write(LARGE);
      Thread.currentThread().interrupt();
    }
    assertTrue(Thread.interrupted());
  }

  @Test
  void secretsInAStoreErrorOrAUrlDoNotReachExceptions() {
    relay.always(
        "",
        (request, store) ->
            Message.reply(
                400,
                "<Error><Code>a "
                    + Bucket.SECRET
                    + "</Code><Message>"
                    + Bucket.SECRET
                    + "</Message></Error>"));
    assertFalse(
        ExceptionUtils.getStackTrace(assertThrows(StorageException.class, () -> found("a")))
            .contains(Bucket.SECRET));
    assertFalse(
        refusal(() -> storage().path("s3://me:" + Bucket.SECRET + "@b/k")).contains(Bucket.SECRET));
  }

  private static String refusal(Executable step) {
    return assertThrows(StorageException.class, step).getMessage();
  }

  private static Message page(boolean truncated, String token, String... keys) {
    return Message.reply(
        200,
        "<ListBucketResult><EncodingType>url</EncodingType><IsTruncated>"
            + truncated
            + "</IsTruncated>"
            + (token.isEmpty()
                ? ""
                : "<NextContinuationToken>" + token + "</NextContinuationToken>")
            + Stream.of(keys)
                .map(
                    key ->
                        "<Contents><Key>"
                            + URLEncoder.encode(key, UTF_8)
                            + "</Key><Size>2</Size></Contents>")
                .collect(Collectors.joining())
            + "</ListBucketResult>");
  }
}
