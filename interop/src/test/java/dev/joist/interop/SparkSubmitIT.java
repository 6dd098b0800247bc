package dev.joist.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.inference.testing.Manual;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkSubmitIT {
  /** Does what Spark's own script does, and keeps Spark on loopback. */
  private static final String SPARK_SUBMIT =
      """
      spark-submit() {
        "$JAVA_HOME/bin/java" -XX:TieredStopAtLevel=1 --add-opens=java.base/sun.nio.ch=ALL-UNNAMED \\
          -Dspark.ui.enabled=false -Dspark.driver.host=127.0.0.1 -Dspark.driver.bindAddress=127.0.0.1 \\
          org.apache.spark.deploy.SparkSubmit "$@"
      }
      """;

  @Test
  void theCommandOfTheManualConvertsWithJustTheBuiltJar(@TempDir Path directory)
      throws IOException, InterruptedException {
    for (String folder : new String[] {"samples", "spark"}) {
      Files.createSymbolicLink(directory.resolve(folder), Path.of("..", folder).toRealPath());
    }
    String command = Manual.firstBlock(Manual.page("spark.md"), "sh");
    ProcessBuilder bash =
        new ProcessBuilder("bash", "-c", SPARK_SUBMIT + command)
            .directory(directory.toFile())
            .redirectErrorStream(true);
    bash.environment().put("JAVA_HOME", System.getProperty("java.home"));
    bash.environment().put("CLASSPATH", sparkWithoutJoist());

    Process submit = bash.start();
    String printed = new String(submit.getInputStream().readAllBytes(), UTF_8);

    assertEquals(0, submit.waitFor(), printed);
    assertTrue(printed.contains("wrote orders: 12 rows"), printed);
  }

  private static String sparkWithoutJoist() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(jar -> !Path.of(jar).getFileName().toString().matches("(joist|iceberg)-.*"))
        .collect(Collectors.joining(File.pathSeparator));
  }
}
