package dev.joist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.joist.core.testing.RandomData;
import dev.joist.shaded.org.apache.commons.io.file.PathUtils;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class VerdictProperties {
  @Property(seed = "1", tries = 150)
  void validateInferAndConvertGiveTheSameStatusAndReport(@ForAll long seed) throws IOException {
    RandomData data = new RandomData(seed);
    String text = data.write(data.records());
    String options =
        " in.json --report json=r.json "
            + data.pick(
                List.of(
                    "", "--profile lenient", "--profile lenient --no-dates", "--profile drill"));
    Path directory = Files.createTempDirectory("joist");
    try {
      Files.write(
          directory.resolve("in.json"),
          data.random().nextInt(3) == 0 ? data.damage(text) : text.getBytes(UTF_8));
      Shell shell = new Shell(directory);
      int status = shell.run("validate" + options).status();
      String report = shell.read("r.json");
      for (String command : List.of("infer", "convert -o out.parquet")) {
        assertEquals(status, shell.run(command + options).status());
        assertEquals(
            report,
            shell.read("r.json").replaceFirst("(?s)\"outputs\": \\[.*?]", "\"outputs\": []"));
      }
      assertEquals(status == 0, shell.has("out.parquet"));
      assertNotEquals(2, status);
    } finally {
      PathUtils.deleteDirectory(directory);
    }
  }
}
