package dev.joist.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.inference.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WideReportTest {
  private Shell shell;

  @BeforeEach
  void writeAuditLog(@TempDir Path directory) throws IOException {
    shell = new Shell(directory);
    shell.write(
        "in.json",
        Samples.numbered(
            200,
            """
        {"id":#,"error":null,"request":{"name#":"x","unset#":null,"none#":[],"grid#":[[1]],"gaps#":[1,null],"Name#":1},\
        "response":{"id#":1,"at#":"31.12.2026","mixed#":[1,"a"]}}\
        """));
  }

  @Test
  void errorsTakeOneBlockForEachRule() {
    List<String> lines = shell.run("validate in.json").out().lines().toList();
    int start = lines.indexOf("error[nested-list]: 200 fields: these, and 195 more");

    assertTrue(lines.size() <= 60, String.join("\n", lines));
    assertEquals(
        "  --> in.json:1:79: request.grid1[] is a list inside a list, in 1 value",
        lines.get(start + 1));
    assertEquals(
        "  fix: put each inner list in an object, or keep the nested lists with --allow nested-list",
        lines.get(start + 6));
    assertTrue(
        lines.stream()
            .anyMatch(
                line ->
                    line.contains(
                        "--type request=json --type response=json keeps them as JSON text, and saves 1,798 columns")));
  }

  @Test
  void allowedFindingsTakeOneLineForEachRule() {
    String report = shell.run("validate in.json --profile lenient").out();
    assertTrue(
        report.lines().count() <= 15
            && report.contains("warning[union]: 200 fields, such as: response.mixed1[] is"),
        report);
  }

  @Test
  void verboseShowsEveryFindingAndQuietShowsOnlyErrors() throws IOException {
    assertTrue(
        shell
            .run("validate in.json --verbose")
            .out()
            .contains("--allow 'union:response.mixed200[]'"));
    assertTrue(
        shell
            .run("validate in.json --quiet --allow union")
            .out()
            .lines()
            .noneMatch(line -> line.matches("(warning|note|\\d).*")));
    shell.write("joist.yaml", "quiet: true\nprofile: lenient");
    assertEquals(new Shell.Run(0, "", ""), shell.run("convert in.json -o out.parquet"));
  }

  @Test
  void suggestCastsEachSparseObjectOnce() {
    assertEquals(
        List.of("cast request as json", "cast response as json", "omit nulls error"),
        shell.run("suggest in.json").out().lines().filter(line -> line.matches("[^#].*")).toList());
  }

  @Test
  void theJsonReportAccountsForEveryRecord() throws IOException {
    shell.write(
        "keys.jsonl",
        Samples.numbered(6, "{\"id\":#}")
            + "{\n"
            + Samples.numbered(4, "{\"id\":#}")
            + "{\"id\":2,\"gone\":true}\n{\"id\":9,\"gone\":true}\n");
    shell.write("r.recipe", "where id > 1");
    String options =
        " keys.jsonl --rejects bad.jsonl --max-rejects 1 --recipe r.recipe --primary-key id --delete-when gone --report json";

    String written = shell.run("convert -o out.parquet" + options).out().replaceAll("\\s+|\"", "");
    String checked = shell.run("validate" + options).out().replaceAll("\\s+|\"", "");

    assertTrue(
        written.contains(
            "records:12,rows:4,rejected:1,filtered:2,replaced:4,deleted:2,outputs:[{path:"
                + shell.directory().resolve("out.parquet")
                + ",rows:4,bytes:"
                + Files.size(shell.directory().resolve("out.parquet"))),
        written);
    assertTrue(
        checked.contains("rows:4,rejected:1,filtered:2,replaced:4,deleted:2,outputs:[]"), checked);
  }
}
