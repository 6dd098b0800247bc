package dev.joist.benchmarks;

import java.io.IOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Times conversions from and to S3, served by S3Proxy on loopback. It compares runs through a
 * {@link SlowLink} with runs on a direct connection.
 */
final class StoreCases {
  private static final Duration DELAY = Duration.ofMillis(30);
  private static final int MEGABYTES_PER_SECOND = 90;
  private static final int OBJECTS = 10_000;

  private StoreCases() {}

  static void all(Race race, DataSets data) throws IOException, InterruptedException {
    Path large = data.lines(Workload.LOGS);

    Path small =
        new DataSets(data.directory(), data.megabytes() / 10).smallFiles(Workload.ORDERS, OBJECTS);
    Path root = data.directory().resolve("store");
    Contestant.remove(root);
    Files.createDirectories(root.resolve("bucket"));
    int port = freePort();
    Process store = start(root, port);
    try (SlowLink slow = new SlowLink(port, DELAY, MEGABYTES_PER_SECOND)) {
      for (Path input : List.of(large, small)) {
        upload(input, port);
        race.compare(
            "s3:// " + input.getFileName() + ", slow / direct",
            convert(input, root, slow.port()),
            convert(input, root, port));
      }
    } finally {
      store.destroy();
      store.waitFor();
      Contestant.remove(root);
    }
  }

  private static Contestant convert(Path input, Path root, int port) {
    Path bucket = root.resolve("bucket");
    return new Contestant(
        List.of(
            "./joist",
            "convert",
            "s3://bucket/" + input.getFileName(),
            "-o",
            "s3://bucket/out.parquet"),
        Map.of(
            "AWS_ENDPOINT_URL", "http://127.0.0.1:" + port,
            "AWS_ENDPOINT_URL_S3", "http://127.0.0.1:" + port,
            "AWS_ACCESS_KEY_ID", "dummy",
            "AWS_SECRET_ACCESS_KEY", "dummy",
            "AWS_REGION", "us-east-1",
            "AWS_EC2_METADATA_DISABLED", "true"),
        bucket.resolve(input.getFileName()),
        bucket.resolve("out.parquet"),
        false);
  }

  /**
   * Uploads the input's files with plain HTTP PUTs. This S3Proxy accepts unsigned requests, so no
   * SDK is needed.
   */
  private static void upload(Path input, int port) throws IOException, InterruptedException {
    HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    try (Stream<Path> files = Files.walk(input)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        URI object =
            URI.create(
                "http://127.0.0.1:"
                    + port
                    + "/bucket/"
                    + input.resolveSibling("").relativize(file));
        HttpResponse<String> reply =
            client.send(
                HttpRequest.newBuilder(object).PUT(HttpRequest.BodyPublishers.ofFile(file)).build(),
                HttpResponse.BodyHandlers.ofString());
        if (reply.statusCode() != HttpURLConnection.HTTP_OK) {
          throw new IOException("cannot upload " + file + ": " + reply.body());
        }
      }
    }
  }

  private static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }

  private static Process start(Path root, int port) throws IOException, InterruptedException {
    Path settings =
        Files.write(
            root.resolveSibling("s3proxy.conf"),
            List.of(
                "s3proxy.endpoint=http://127.0.0.1:" + port,
                "s3proxy.authorization=none",
                "jclouds.provider=filesystem",
                "jclouds.filesystem.basedir=" + root.toAbsolutePath()));
    Process store =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-jar",
                "benchmarks/target/launcher/s3proxy.jar",
                "--properties",
                settings.toString())
            .redirectErrorStream(true)
            .redirectOutput(root.resolveSibling("s3proxy.log").toFile())
            .start();
    while (store.isAlive()) {
      try {
        new Socket(InetAddress.getLoopbackAddress(), port).close();
        return store;
      } catch (ConnectException notYet) {
        Thread.sleep(100);
      }
    }
    throw new IOException("S3Proxy did not start; see " + root.resolveSibling("s3proxy.log"));
  }
}
