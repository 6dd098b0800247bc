package dev.joist.s3.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.shaded.org.apache.commons.io.function.Uncheck;
import java.io.File;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.BucketCannedACL;
import software.amazon.awssdk.services.s3.model.ObjectCannedACL;
import software.amazon.awssdk.services.s3.model.S3Object;

/**
 * A new, empty bucket in S3Proxy, which runs on loopback for as long as the tests do. The code
 * under test reaches S3Proxy through {@link #RELAY}. Creating a bucket resets the relay.
 */
public final class Bucket {
  public static final String SECRET = "dummy-secret";

  public static final String ACCESS_KEY = "dummy";
  private static final int PORT = Uncheck.get(Bucket::startStore);

  /** The address of S3Proxy itself, for requests that must bypass the relay. */
  public static final String STORE_URL = "http://127.0.0.1:" + PORT;

  public static final Relay RELAY = Uncheck.get(() -> new Relay(PORT));

  /**
   * The client with which tests set up and inspect objects. It bypasses the relay, and takes keys
   * literally.
   */
  private static final S3Client CLIENT;

  static {
    Map.of(
            "aws.endpointUrl",
            RELAY.url(),
            "aws.endpointUrlS3",
            RELAY.url(),
            "aws.endpointUrlSts",
            RELAY.url(),
            "aws.accessKeyId",
            ACCESS_KEY,
            "aws.secretAccessKey",
            SECRET,
            "aws.region",
            "us-east-1",
            "aws.configFile",
            "target/none",
            "aws.sharedCredentialsFile",
            "target/none",
            "aws.disableEc2Metadata",
            "true",
            "aws.maxAttempts",
            "4")
        .forEach(System::setProperty);
    CLIENT =
        S3Client.builder()
            .endpointOverride(URI.create(STORE_URL))
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .build();
  }

  private final String name;

  public Bucket() {
    this("");
  }

  /**
   * Creates a bucket whose name has one of the endings by which AWS tells the kinds of bucket
   * apart.
   */
  public Bucket(String ending) {
    name = UUID.randomUUID() + ending;
    RELAY.reset();
    CLIENT.createBucket(request -> request.bucket(name));
  }

  /** Lets anyone list the bucket and read the objects that it has now. */
  public void makePublic() {
    CLIENT.putBucketAcl(request -> request.bucket(name).acl(BucketCannedACL.PUBLIC_READ));
    keys("")
        .forEach(
            key ->
                CLIENT.putObjectAcl(
                    request -> request.bucket(name).key(key).acl(ObjectCannedACL.PUBLIC_READ)));
  }

  /**
   * Sets up the environment of a child process to use the same store, without any of the user's AWS
   * settings.
   */
  public static void setUp(Map<String, String> environment) {
    environment.keySet().removeIf(variable -> variable.startsWith("AWS_"));
    environment.putAll(
        Map.of(
            "AWS_ENDPOINT_URL", RELAY.url(),
            "AWS_ACCESS_KEY_ID", ACCESS_KEY,
            "AWS_SECRET_ACCESS_KEY", SECRET,
            // Without a region, the SDK's STS client ignores the endpoint.
            "AWS_REGION", "us-east-1",
            "AWS_CONFIG_FILE", "none",
            "AWS_SHARED_CREDENTIALS_FILE", "none",
            "AWS_EC2_METADATA_DISABLED", "true"));
  }

  public String uri(String key) {
    return "s3://" + name + "/" + key;
  }

  public String put(String key, String text) {
    return put(key, text.getBytes(UTF_8));
  }

  public String put(String key, byte[] bytes) {
    CLIENT.putObject(request -> request.bucket(name).key(key), RequestBody.fromBytes(bytes));
    return uri(key);
  }

  public byte[] get(String key) {
    return CLIENT.getObjectAsBytes(request -> request.bucket(name).key(key)).asByteArray();
  }

  public List<String> keys(String prefix) {
    return CLIENT
        .listObjectsV2Paginator(request -> request.bucket(name).prefix(prefix))
        .contents()
        .stream()
        .map(S3Object::key)
        .filter(key -> !key.endsWith("/"))
        .toList();
  }

  public int openUploads() {
    return CLIENT.listMultipartUploads(request -> request.bucket(name)).uploads().size();
  }

  private static int startStore() throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, loopback)) {
      port = free.getLocalPort();
    }
    // Test JVMs run side by side, each with a store of its own.
    String files = "target/s3proxy-" + port;
    Path settings =
        Files.write(
            Path.of(files + ".conf"),
            List.of(
                "s3proxy.endpoint=http://127.0.0.1:" + port,
                "s3proxy.authorization=aws-v2-or-v4",
                "s3proxy.identity=" + ACCESS_KEY,
                "s3proxy.credential=" + SECRET,
                // Ignore headers that S3Proxy does not know, such as the token of temporary
                // credentials.
                "s3proxy.ignore-unknown-headers=true",
                "jclouds.provider=transient",
                "jclouds.identity=" + ACCESS_KEY,
                "jclouds.credential=" + SECRET));
    Process store =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-Xmx2g",
                "-XX:TieredStopAtLevel=1",
                "-jar",
                "target/s3proxy.jar",
                "--properties",
                settings.toString())
            .redirectErrorStream(true)
            .redirectOutput(new File(files + ".log"))
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(store::destroyForcibly));
    while (store.isAlive()) {
      try {
        new Socket(loopback, port).close();
        return port;
      } catch (ConnectException notYet) {
        LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
      }
    }
    throw new IOException("S3Proxy did not start; see " + files + ".log");
  }
}
