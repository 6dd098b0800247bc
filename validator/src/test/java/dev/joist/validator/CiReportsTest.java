package dev.joist.validator;

import static dev.joist.inference.testing.Samples.named;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.inference.Result;
import dev.joist.inference.testing.Samples;
import dev.joist.shaded.tools.jackson.databind.JsonNode;
import dev.joist.shaded.tools.jackson.databind.json.JsonMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

class CiReportsTest {
  private static final String KEY = "<img src=x onerror=document.title=1>]]>&\\u0000%0A";
  private static final Result RESULT =
      Validator.builder()
          .allow("null-element")
          .build()
          .validate(
              named(
                  "my data,1.json", "{\"" + KEY + "\":1,\"l\":[1,null]}\n{\"" + KEY + "\":\"x\"}"));

  @Test
  void gitHubGetsOneCommandForEachFinding() {
    List<String> lines = ReportFormat.GITHUB.render(RESULT).lines().toList();
    assertEquals(2, lines.size());
    assertTrue(
        lines.get(0).startsWith("::error file=my data%2C1.json,line=2,col=54,title=joist union::"),
        lines.get(0));
    assertTrue(lines.get(0).contains("%250A") && lines.get(1).startsWith("::warning "));
  }

  @Test
  void theTenthGitHubAnnotationListsAllRemainingErrors() {
    String report =
        ReportFormat.GITHUB.render(
            Validator.strict().validate(named("a.json", Samples.numbered(12, "{\"k#\":null}"))));
    List<String> lines = report.lines().toList();
    assertEquals(10, lines.size());
    assertTrue(
        lines.get(9).matches("::error title=joist%3A 3 more errors::.*k10.*k11.*k12.*"),
        lines.get(9));
  }

  @Test
  void sarifDoublesBraces() {
    assertTrue(
        ReportFormat.SARIF
            .render(Validator.strict().validate(named("a.json", "{\"v\":{}}")))
            .contains("it is always {{}}"));
  }

  @Test
  void sarifHasRuleLevelAndAnEscapedUri() {
    JsonNode run = new JsonMapper().readTree(ReportFormat.SARIF.render(RESULT)).at("/runs/0");
    assertEquals("null-element", run.at("/tool/driver/rules/1/id").asString());
    assertEquals("warning", run.at("/results/1/level").asString());
    assertEquals(
        "my%20data%2C1.json",
        run.at("/results/0/locations/0/physicalLocation/artifactLocation/uri").asString());
  }

  @Test
  void theJUnitReportHasFailuresForErrorsButNotWarnings() throws Exception {
    byte[] xml = ReportFormat.JUNIT.render(RESULT).getBytes(UTF_8);
    Document report =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(xml));
    assertEquals(2, report.getElementsByTagName("testcase").getLength());
    assertEquals(1, report.getElementsByTagName("failure").getLength());
    assertTrue(report.getElementsByTagName("failure").item(0).getTextContent().contains(KEY));
  }

  @Test
  void aBrowserShowsThePageWithTheDataAsText(@TempDir Path directory)
      throws IOException, InterruptedException {
    Assumptions.assumeTrue(Samples.isInstalled("chromium"), "chromium is not on the PATH");
    Path page =
        Files.writeString(directory.resolve("report.html"), ReportFormat.HTML.render(RESULT));
    List<String> command =
        new ArrayList<>(
            List.of(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + directory.resolve("profile"),
                "--dump-dom",
                page.toUri().toString()));
    if (System.getProperty("user.name").equals("root")) {
      command.add(1, "--no-sandbox");
    }
    Path shown = directory.resolve("shown.html");
    Process browser =
        new ProcessBuilder(command)
            .redirectOutput(shown.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      assertTrue(browser.waitFor(2, TimeUnit.MINUTES));
    } finally {
      browser.destroyForcibly();
    }

    String dom = Files.readString(shown);
    assertTrue(
        dom.contains("<title>Joist: failed</title>") && dom.contains(">\"&lt;img src=x onerror"),
        dom);
    assertFalse(dom.replaceAll("title=\"[^\"]*\"", "").contains("<img"));
    assertEquals(3, Pattern.compile("<span class=\"bar\">").matcher(dom).results().count());
    // The filter is hidden until the script runs, so this shows that the Content Security Policy
    // allowed the script.
    assertTrue(dom.contains("<div id=\"tools\">"));
    assertTrue(dom.contains("title=\"null: 1\"") && dom.contains("href=\"#finding-0\""));
  }
}
