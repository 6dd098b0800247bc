package dev.joist.iceberg;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.Converter;
import dev.joist.core.storage.Storages;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.testing.Samples;
import dev.joist.s3.testing.Bucket;
import dev.joist.s3.testing.Message;
import dev.joist.s3.testing.Relay;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Iceberg's {@code s3.*} and {@code client.*} properties, and the kinds of store that need none.
 */
class StorePropertiesTest {
  private static final Input ONE = Samples.json("{\"id\":1,\"day\":\"a\"}");

  @TempDir Path directory;
  private Bucket bucket;

  @BeforeEach
  void start() {
    bucket = new Bucket();
  }

  @Test
  void theEndpointRegionAndKeysAreThoseOfTheProperties() throws IOException {
    try (Relay other = new Relay(URI.create(Bucket.STORE_URL).getPort())) {
      load(
          "s3.endpoint",
          other.url(),
          "s3.path-style-access",
          "true",
          "client.region",
          "eu-north-1",
          "s3.access-key-id",
          Bucket.ACCESS_KEY,
          "s3.secret-access-key",
          Bucket.SECRET,
          "s3.session-token",
          "own");

      assertEquals(List.of(), Bucket.RELAY.requests(""));
      assertEquals(Set.of("own"), headers(other, "", "X-Amz-Security-Token"));
      assertTrue(
          headers(other, "", "Authorization").stream()
              .allMatch(value -> value.contains("/eu-north-1/")));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "s3,,AES256",
    "kms,,aws:kms",
    "kms,alias/lake,aws:kms",
    "dsse-kms,alias/lake,aws:kms:dsse"
  })
  void everyObjectOfATableIsEncrypted(String type, String key, String header) {
    ignoreInTheStore("x-amz-server-side.*");
    if (key == null) {
      load("s3.sse.type", type);
    } else {
      load("s3.sse.type", type, "s3.sse.key", key);
    }
    assertEquals(Set.of(header), headers(Bucket.RELAY, "PUT", "x-amz-server-side-encryption"));
    assertEquals(
        Set.of(String.valueOf(key)),
        headers(Bucket.RELAY, "PUT", "x-amz-server-side-encryption-aws-kms-key-id"));
  }

  @Test
  void aKeyOfOnesOwnGoesWithEveryRequestForAnObject() {
    String key = Base64.getEncoder().encodeToString(new byte[32]);
    load("s3.sse.type", "custom", "s3.sse.key", key, "s3.sse.md5", "cLyPS3KoaSFGi/joRB3OUQ==");
    assertEquals(
        Set.of(key),
        headers(
            Bucket.RELAY, "(PUT|HEAD|GET) /[^/?]+/", "x-amz-server-side-encryption-customer-key"));
  }

  @Test
  void objectsGetTheirStorageClassTagsAndAccessControlList() {
    ignoreInTheStore("x-amz-(storage-class|tagging|acl)");
    load(
        "s3.write.storage-class",
        "INTELLIGENT_TIERING",
        "s3.write.tags.team",
        "a b",
        "s3.write.tags.cost",
        "1",
        "s3.acl",
        "bucket-owner-full-control");
    assertEquals(
        List.of(
            Set.of("INTELLIGENT_TIERING"),
            Set.of("cost=1&team=a%20b"),
            Set.of("bucket-owner-full-control")),
        Stream.of("x-amz-storage-class", "x-amz-tagging", "x-amz-acl")
            .map(name -> headers(Bucket.RELAY, "PUT", name))
            .toList());
  }

  @Test
  void aRoleIsAssumed() {
    Bucket.RELAY.always(
        "POST / ",
        (request, store) ->
            !request.text().contains("ExternalId=outer")
                ? Message.error(403, "AccessDenied")
                : Message.reply(
                    200,
                    "<AssumeRoleResponse><AssumeRoleResult><Credentials><AccessKeyId>"
                        + Bucket.ACCESS_KEY
                        + "</AccessKeyId><SecretAccessKey>"
                        + Bucket.SECRET
                        + "</SecretAccessKey><SessionToken>of-the-role</SessionToken><Expiration>"
                        + Instant.now().plusSeconds(3600)
                        + "</Expiration></Credentials></AssumeRoleResult></AssumeRoleResponse>"));
    load(
        "client.assume-role.arn",
        "arn:aws:iam::123456789012:role/loader",
        "client.assume-role.external-id",
        "outer");
    assertEquals(
        Set.of("of-the-role"), headers(Bucket.RELAY, "PUT|GET|HEAD", "X-Amz-Security-Token"));
  }

  @Test
  void nothingIsDeletedIfDeletesAreOff() {
    Loader loader = loader("s3.delete-enabled", "false").build();
    loader.load(ONE).orThrow();
    loader.load(ONE).orThrow();
    assertEquals(0, loader.table().compact(1).filesDeleted());
    assertEquals(List.of(), Bucket.RELAY.requests("DELETE"));
  }

  @ParameterizedTest
  @CsvSource({
    "s3.remote-signing-enabled, true, would not do what",
    "s3.multipart.part-size-bytes, 67108864, would not do what",
    "s3.sse-type, hunter2, would not do what",
    "client.factory, com.example.Factory, would not do what",
    "http-client.proxy-endpoint, http://me:hunter2@127.0.0.1, would not do what",
    "client.assume-role.external-id, hunter2, would not do what",
    "s3.session-token, hunter2, would not do what",
    "s3.sse.md5, hunter2, would not do what",
    "s3.sse.type, aws:kms, s3.sse.type takes none",
    "s3.sse.key, hunter2, s3.sse.key needs s3.sse.type",
    "s3.secret-access-key, hunter2, must be set at the same time",
    "s3.path-style-access, yes, takes true or false",
    "s3.endpoint, http://me:hunter2@127.0.0.1, takes a URL"
  })
  void aPropertyThatWouldNotTakeEffectStopsTheRunBeforeAnyRequest(
      String key, String value, String cause) {
    String trace = HostedCatalogTest.traceOf(loader(key, value));
    assertTrue(trace.contains(cause) && !trace.contains("hunter2"), trace);
    assertEquals(List.of(), Bucket.RELAY.requests(""));
  }

  @Test
  void aPublicBucketIsReadWithoutCredentialsOnRequest() {
    bucket.put("in/a.jsonl", "{\"id\":1}");
    bucket.makePublic();
    Input input = Input.builder().glob(bucket.uri("in/")).anonymous(true).build();

    Converter.strict().convert(input, bucket.uri("out.parquet")).orThrow();

    assertEquals(
        Set.of("null"), headers(Bucket.RELAY, "\\w+ \\S*(/|prefix=)in(/|%2F)", "Authorization"));
    assertFalse(headers(Bucket.RELAY, "PUT", "Authorization").contains("null"));
  }

  @Test
  void aDirectoryBucketGetsNoMd5AndOnlyPrefixesThatEndInASlash() throws IOException {
    String ending = "--eun1-az1--x-s3";
    String express = bucket.uri("").replaceFirst("/$", ending + "/");
    Bucket.RELAY.always(
        "GET \\S*\\?session",
        (request, store) ->
            Message.reply(
                200,
                "<CreateSessionResult><Credentials><SessionToken>express</SessionToken><SecretAccessKey>"
                    + Bucket.SECRET
                    + "</SecretAccessKey><AccessKeyId>"
                    + Bucket.ACCESS_KEY
                    + "</AccessKeyId><Expiration>"
                    + Instant.now().plusSeconds(300)
                    + "</Expiration></Credentials></CreateSessionResult>"));
    Bucket.RELAY.always(
        "",
        (request, store) ->
            request.headers().containsKey("Content-MD5")
                ? Message.error(501, "NotImplemented")
                : request.is(".*prefix=[^& ]+(?<!%2F)[& ]")
                    ? Message.error(400, "InvalidRequest")
                    : Bucket.RELAY.forward(
                        SigV4.forS3Proxy(
                            request.withLine(request.line().replace(ending, "")),
                            "x-amz-s3session-token")));
    bucket.put("in/day-1.jsonl", "{\"id\":1}");
    bucket.put("in/other.jsonl", "{\"id\":2}");
    Loader loader = loader().warehouse(express + "lake").build();

    loader.load(Input.builder().glob(express + "in/day-*.jsonl").build()).orThrow();
    byte[] twoParts = new byte[17 << 20];
    Storages.HERE.path(express + "large").replaceWith(new ByteArrayInputStream(twoParts), false);

    assertEquals("{'id':1}", HostedCatalogTest.rowsOf(loader));
    assertArrayEquals(twoParts, bucket.get("large"));
    assertFalse(headers(Bucket.RELAY, "PUT", "x-amz-checksum-crc32").contains("null"));
  }

  @Test
  void aStoreWithoutConditionalWritesTakesTablesAndWithOverwriteEveryOutput() {
    Bucket.RELAY.always(
        "",
        (request, store) ->
            request.headers().containsKey("If-None-Match")
                ? Message.error(501, "NotImplemented")
                : store.call());
    for (Converter.Builder converter :
        List.of(Converter.builder(), Converter.builder().partitionBy("day"))) {
      String output = bucket.uri("out-" + UUID.randomUUID());
      String refusal =
          assertThrows(JoistException.class, () -> converter.build().convert(ONE, output))
              .getMessage();
      assertTrue(refusal.contains("conditional writes") && refusal.contains("overwrite"), refusal);
      assertEquals(
          1, converter.overwrite(true).build().convert(ONE, output).orThrow().outputs().size());
    }
    load();
  }

  private Loader.Builder loader(String... keysAndValues) {
    Loader.Builder loader =
        Loader.builder()
            .catalog("jdbc:sqlite:" + directory.resolve("catalog.db"))
            .warehouse(bucket.uri("lake"))
            .table("shop.orders");
    for (int i = 0; i < keysAndValues.length; i += 2) {
      loader.catalogProperty(keysAndValues[i], keysAndValues[i + 1]);
    }
    return loader;
  }

  private void load(String... keysAndValues) {
    Loader loader = loader(keysAndValues).build();
    loader.load(ONE).orThrow();
    assertEquals("{'id':1,'day':'a'}", HostedCatalogTest.rowsOf(loader));
  }

  private static void ignoreInTheStore(String headers) {
    Bucket.RELAY.always(
        "", (request, store) -> Bucket.RELAY.forward(SigV4.forS3Proxy(request, headers)));
  }

  private static Set<String> headers(Relay relay, String requests, String name) {
    return relay.requests(requests).stream()
        .map(request -> String.valueOf(request.headers().get(name)))
        .collect(Collectors.toSet());
  }
}
