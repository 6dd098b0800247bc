package dev.joist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.s3.testing.Bucket;
import dev.joist.s3.testing.Message;
import dev.joist.s3.testing.Relay;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Tests of S3 access that need a separate process: signals, and credentials from environment
 * variables.
 */
@Timeout(120)
class StoreProcessTest {
  private static final String LEAK = "hunter2";

  private final Bucket bucket = new Bucket();
  private final Relay relay = Bucket.RELAY;
  private final Map<String, String> variables = new HashMap<>();
  @TempDir Path directory;

  /** Returns 24 MB of records that do not compress, which is more than one part of an upload. */
  static String noise() {
    Random random = new Random(1);
    byte[] bytes = new byte[900];
    StringBuilder text = new StringBuilder();
    for (int id = 0; id < 20_000; id++) {
      random.nextBytes(bytes);
      text.append(
          "{\"id\":"
              + id
              + ",\"k\":"
              + id / 19_990
              + ",\"s\":\""
              + Base64.getEncoder().encodeToString(bytes)
              + "\"}\n");
    }
    return text.toString();
  }

  @ParameterizedTest
  @CsvSource({
    "convert in.json -o ~out, 143",
    "convert in.json -o ~out --partition-by k, 143",
    "load in.json --warehouse ~lake --catalog jdbc:sqlite:db --table t --follow --every 1ms, 0"
  })
  void sigtermDuringAnUploadLeavesNothing(String line, int status) throws Exception {
    Files.writeString(directory.resolve("in.json"), noise());
    CountDownLatch stalled = new CountDownLatch(1);
    CountDownLatch over = new CountDownLatch(1);
    relay.always(
        "PUT .*partNumber=2",
        (request, store) -> {
          stalled.countDown();
          over.await();
          throw new EOFException();
        });
    Process run = start(line);
    stalled.await();
    run.toHandle().destroy();
    assertEquals(status, run.waitFor());
    over.countDown();
    assertEquals(List.of(List.of(), 0), List.of(bucket.keys(""), bucket.openUploads()));
  }

  @Test
  void followWaitsForAPrefixThatHasNoObjectYet() throws Exception {
    relay.on(
        "GET .*max-keys=1000",
        1,
        (request, store) -> {
          Message empty = store.call();
          bucket.put("in/a.json", "{\"id\":1}");
          return empty;
        });
    Process run = start("load ~in --warehouse lake --table t --follow --every 10ms");
    try {
      String entry = run.inputReader(UTF_8).readLine();
      assertTrue(entry.contains("Z loaded 1 row into default.t"), entry);
    } finally {
      run.destroy();
      run.waitFor();
    }
  }

  @Test
  void aProfileCanNameTheKeysTheRegionAndAnEndpointWithAHostName() throws Exception {
    profile(
        "aws_access_key_id = dummy",
        "aws_secret_access_key = " + Bucket.SECRET,
        "region = eu-north-1",
        "endpoint_url = " + relay.url().replace("127.0.0.1", "localhost"));
    variables.put("AWS_ENDPOINT_URL", null);
    variables.put("AWS_REGION", null);
    assertEquals("no findings in 1 record from 1 file\n", validate());
    assertTrue(
        relay.requests("GET").get(0).headers().get("Authorization").contains("/eu-north-1/"));
  }

  @Test
  void anEndpointAndKeysNeedNoRegion() throws Exception {
    variables.put("AWS_REGION", null);
    assertEquals("no findings in 1 record from 1 file\n", validate());
  }

  @Test
  void webIdentityIsExchangedForKeys() throws Exception {
    webIdentity();
    relay.always(
        "POST / ",
        (request, store) ->
            request.text().contains("WebIdentityToken=" + LEAK)
                ? Message.reply(
                    200,
                    "<R><AssumeRoleWithWebIdentityResult><Credentials><AccessKeyId>dummy</AccessKeyId><SecretAccessKey>"
                        + Bucket.SECRET
                        + "</SecretAccessKey><SessionToken>session</SessionToken><Expiration>2999-01-01T00:00:00Z</Expiration></Credentials></AssumeRoleWithWebIdentityResult></R>")
                : Message.error(403, "AccessDenied"));
    assertEquals("no findings in 1 record from 1 file\n", validate());
  }

  @Test
  void aSingleSignOnIsExchangedForKeys() throws Exception {
    profile(
        "sso_session = work",
        "sso_account_id = 1",
        "sso_role_name = r",
        "[sso-session work]",
        "sso_region = us-east-1",
        "sso_start_url = " + relay.url());
    String name =
        HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest("work".getBytes(UTF_8)));
    Files.writeString(
        Files.createDirectories(directory.resolve(".aws/sso/cache")).resolve(name + ".json"),
        "{\"accessToken\":\"t\",\"expiresAt\":\"2999-01-01T00:00:00Z\"}");
    relay.always(
        "GET /federation/credentials",
        (request, store) ->
            Message.reply(
                200,
                "{\"roleCredentials\":{\"accessKeyId\":\"dummy\",\"secretAccessKey\":\""
                    + Bucket.SECRET
                    + "\",\"sessionToken\":\"session\",\"expiration\":32000000000000}}"));
    assertEquals("no findings in 1 record from 1 file\n", validate());
  }

  @Test
  void aRefusedWebIdentityTokenIsNotPrinted() throws Exception {
    webIdentity();
    relay.always(
        "POST / ",
        (request, store) ->
            Message.reply(
                403,
                "<R><Error><Code>AccessDenied</Code><Message>" + LEAK + "</Message></Error></R>"));
    refuses("STS gave no AWS credentials, with status 403");
  }

  @Test
  void theOutputOfAFailedCredentialProcessIsNotPrinted() throws Exception {
    profile("credential_process = echo " + LEAK);
    refuses("found no usable AWS credentials");
  }

  @Test
  void aWrongSecretKeyIsReportedButNotPrinted() throws Exception {
    variables.put("AWS_SECRET_ACCESS_KEY", LEAK);
    refuses("the secret key does not fit the access key");
  }

  private void refuses(String cause) throws Exception {
    String printed = validate();
    assertTrue(
        printed.lines().findFirst().orElseThrow().contains(cause) && !printed.contains(LEAK),
        printed);
  }

  private String validate() throws Exception {
    Process run = start("validate --debug " + bucket.put("a.json", "{\"id\":1}"));
    return new String(run.getInputStream().readAllBytes(), UTF_8);
  }

  private void profile(String... lines) throws IOException {
    Files.writeString(directory.resolve("config"), "[profile ci]\n" + String.join("\n", lines));
    variables.putAll(Map.of("AWS_CONFIG_FILE", "config", "AWS_PROFILE", "ci"));
    variables.put("AWS_ACCESS_KEY_ID", null);
  }

  private void webIdentity() throws IOException {
    Files.writeString(directory.resolve("token"), LEAK);
    variables.putAll(
        Map.of(
            "AWS_WEB_IDENTITY_TOKEN_FILE",
            directory + "/token",
            "AWS_ROLE_ARN",
            "arn:aws:iam::1:role/r"));
    variables.put("AWS_ACCESS_KEY_ID", null);
  }

  private Process start(String line) throws IOException {
    List<String> words =
        new ArrayList<>(
            List.of(
                System.getProperty("java.home") + "/bin/java",
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    words.addAll(List.of(line.replace("~", bucket.uri("")).split(" ", -1)));
    ProcessBuilder process =
        new ProcessBuilder(words).directory(directory.toFile()).redirectErrorStream(true);
    Bucket.setUp(process.environment());
    process.environment().put("HOME", directory.toString());
    variables.forEach((name, value) -> process.environment().compute(name, (same, old) -> value));
    return process.start();
  }
}
