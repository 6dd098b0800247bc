package dev.joist.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.joist.s3.testing.Bucket;
import dev.joist.s3.testing.Message;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Checks and makes the signatures of requests as AWS does, without the SDK. */
final class SigV4 {
  private static final Pattern AUTHORIZATION =
      Pattern.compile(
          "AWS4-HMAC-SHA256 Credential=([^/]+)/(\\d{8}/[^,]+), SignedHeaders=([^,]+), Signature=(\\w+)");

  private SigV4() {}

  /** Returns whether the tests' key has signed a request, for this region and service. */
  static boolean isValid(Message request, String region, String service)
      throws GeneralSecurityException {
    Matcher parts = AUTHORIZATION.matcher(request.headers().getOrDefault("Authorization", ""));
    if (!parts.matches()
        || !parts.group(1).equals(Bucket.ACCESS_KEY)
        || !parts.group(2).endsWith("/" + region + "/" + service + "/aws4_request")) {
      return false;
    }
    return signature(request, parts.group(2), parts.group(3), sha256(request.body()))
        .equals(parts.group(4));
  }

  /** Removes the headers of features that S3Proxy lacks, and signs the request anew. */
  static Message forS3Proxy(Message request, String removedHeaders)
      throws GeneralSecurityException {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.putAll(request.headers());
    headers.keySet().removeIf(name -> name.matches("(?i)" + removedHeaders));
    Message plain = new Message(request.line(), headers, request.body(), -1);
    String scope = headers.get("X-Amz-Date").substring(0, 8) + "/us-east-1/s3/aws4_request";
    String signed =
        headers.keySet().stream()
            .map(name -> name.toLowerCase(Locale.ROOT))
            .filter(name -> name.matches("host|x-amz-.*"))
            .collect(joining(";"));
    headers.put(
        "Authorization",
        "AWS4-HMAC-SHA256 Credential="
            + Bucket.ACCESS_KEY
            + "/"
            + scope
            + ", SignedHeaders="
            + signed
            + ", Signature="
            + signature(plain, scope, signed, headers.get("x-amz-content-sha256")));
    return plain;
  }

  private static String signature(
      Message request, String scope, String signedHeaders, String bodyHash)
      throws GeneralSecurityException {
    String[] line = request.line().split(" ", -1);
    String[] pathAndQuery = (line[1] + "?").split("\\?", -1);
    String canonical =
        String.join(
            "\n",
            line[0],
            // Every service but S3 signs the path encoded twice.
            scope.contains("/s3/") ? pathAndQuery[0] : pathAndQuery[0].replace("%", "%25"),
            Stream.of(pathAndQuery[1].split("&", -1))
                .map(pair -> pair.isEmpty() || pair.contains("=") ? pair : pair + "=")
                .sorted()
                .collect(joining("&")),
            Stream.of(signedHeaders.split(";", -1))
                .map(name -> name + ":" + request.headers().get(name) + "\n")
                .collect(joining()),
            signedHeaders,
            bodyHash);
    byte[] key = ("AWS4" + Bucket.SECRET).getBytes(UTF_8);
    for (String part : scope.split("/", -1)) {
      key = hmac(key, part);
    }
    String toSign =
        String.join(
            "\n",
            "AWS4-HMAC-SHA256",
            request.headers().get("X-Amz-Date"),
            scope,
            sha256(canonical.getBytes(UTF_8)));
    return HexFormat.of().formatHex(hmac(key, toSign));
  }

  private static String sha256(byte[] bytes) throws GeneralSecurityException {
    return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
  }

  private static byte[] hmac(byte[] key, String text) throws GeneralSecurityException {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(key, "HmacSHA256"));
    return mac.doFinal(text.getBytes(UTF_8));
  }
}
