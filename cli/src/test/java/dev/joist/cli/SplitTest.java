package dev.joist.cli;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests {@code --split-by}. Single quotes in JSON stand for double quotes. */
class SplitTest {
  private static final String LOAD = "load in --split-by type --warehouse lake --table shop.on_{} ";

  private Shell shell;

  @BeforeEach
  void writeAFeed(@TempDir Path directory) throws IOException {
    shell = new Shell(directory);
    add("1", "{'type':'Page View','id':1,'v':'/'}", "{'type':'order','id':1,'v':5}");
  }

  @Test
  void eachValueGetsAFileInDirectoriesThatAreMadeForIt() {
    assertEquals(0, shell.run("convert in --split-by type -o out/{}/data.parquet").status());
    assertEquals("{'type':'Page View','id':1,'v':'/'}", print("cat out/page_view/data.parquet"));
    assertEquals("{'type':'order','id':1,'v':5}", print("cat out/order/data.parquet"));
  }

  @Test
  void aFindingNamesItsPartAndNothingIsWritten() throws IOException {
    add("2", "{'type':'order','id':2,'v':[5]}");
    Shell.Run run = shell.run("convert in --split-by type -o out/{}.parquet --report json");
    assertEquals(1, run.status());
    assertTrue((run.out() + run.err()).matches("(?s).*\"part\": ?\"order\".*"), run::toString);
    assertFalse(shell.has("out"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'id':2}",
        "{'type':null}",
        "{'type':''}",
        "{'type':['a']}",
        "{'type':'page-view'}",
        "{'type':'joist split'}"
      })
  void aValueWithoutANameOfItsOwnIsAnError(String record) throws IOException {
    add("2", record);
    assertFails(1, "split-value", "validate in --split-by type");
  }

  @Test
  void aThousandValuesAreTheMost() throws IOException {
    add("2", IntStream.range(0, 998).mapToObj(n -> "{'type':" + n + "}").toArray(String[]::new));
    assertEquals(0, shell.run("validate in --split-by type").status());
    add("3", "{'type':'one more'}");
    assertFails(1, "more than 1,000 values", "validate in --split-by type");
  }

  @Test
  void aNameWithoutAPlaceForThePartIsRefused() {
    assertFails(2, "needs {}", "convert in --split-by type -o out.parquet");
    assertFails(2, "needs {}", "load in --split-by type --warehouse lake --table shop.events");
    assertFails(2, "--replace", LOAD + "--replace");
  }

  @Test
  void eachPartMeetsItsOwnContract() throws IOException {
    assertEquals(
        0, shell.run("infer in --split-by type --format json-schema -o {}.schema.json").status());
    assertEquals(0, shell.run("validate in --split-by type --schema {}.schema.json").status());
    add("2", "{'type':'order','id':2,'v':'/'}");
    assertFails(1, "type-mismatch", "validate in --split-by type --schema {}.schema.json");
    add("3", "{'type':'new'}");
    assertFails(2, "new.schema.json", "validate in --split-by type --schema {}.schema.json");
  }

  @Test
  void theRejectsOfAllPartsGoToOneFile() throws IOException {
    add("2", "{'id':2}", "{");
    assertEquals(
        0,
        shell
            .run("convert in --split-by type -o {}.parquet --rejects bad.jsonl --max-rejects 2")
            .status());
    assertEquals(2, shell.read("bad.jsonl").lines().count());
  }

  @Test
  void aLateTypeGetsItsTableAndTheKeyAndARerunReadsNothing() throws IOException {
    assertEquals(0, shell.run(LOAD + "--primary-key id").status());
    add(
        "2",
        "{'type':'refund','id':7,'v':true}",
        "{'type':'refund','id':7,'v':false}",
        "{'type':'order','id':1,'v':6}");
    assertEquals(0, shell.run(LOAD).status());
    assertEquals("{'type':'refund','id':7,'v':false}", table("refund"));
    assertEquals("{'type':'order','id':1,'v':6}", table("order"));
    assertTrue(shell.run(LOAD).err().contains("nothing new"));
  }

  @Test
  void noTableChangesUnlessAllPartsPass() throws IOException {
    assertEquals(0, shell.run(LOAD).status());
    add("2", "{'type':'order','id':2,'v':6}", "{'type':'Page View','id':2,'v':{'a':1}}");
    assertEquals(1, shell.run(LOAD).status());
    assertEquals("{'type':'order','id':1,'v':5}", table("order"));
  }

  @Test
  void aLaterValueCannotTakeTheNameOfAnEarlierOne() throws IOException {
    assertEquals(0, shell.run(LOAD).status());
    add("2", "{'type':'ORDER','id':2,'v':6}");
    assertFails(1, "split-value", LOAD);
  }

  @Test
  void aBadFileIsLeftOutOfEveryTable() throws IOException {
    add("2", "{'type':'order','id':2,'v':6}", "{'type':'Page View','id':2,'v':{'a':1}}", "{");
    add("3", "{'type':'order','id':3,'v':7}");
    assertEquals(1, shell.run(LOAD + "--keep-going").status());
    assertEquals("{'type':'order','id':1,'v':5}{'type':'order','id':3,'v':7}", table("order"));
  }

  @Test
  void aTableThatWasRolledBackCatchesUpAlone() throws IOException {
    String first = loadAndGetSnapshot();
    add("2", "{'type':'order','id':2,'v':6}", "{'type':'Page View','id':2,'v':'/a'}");
    assertEquals(0, shell.run(LOAD).status());
    rollBack("order", first);

    assertEquals(0, shell.run(LOAD).status());
    assertEquals("{'type':'order','id':1,'v':5}{'type':'order','id':2,'v':6}", table("order"));
    assertEquals(
        "{'type':'Page View','id':1,'v':'/'}{'type':'Page View','id':2,'v':'/a'}",
        table("page_view"));
  }

  @Test
  void aTableThatIsBehindWaitsForItsFilesAndBatches() throws IOException {
    String first = loadAndGetSnapshot();
    loadMoreAroundARollback("order", first);
    sendBatch(4);
    assertEquals("1234", table("order").replaceAll("'v':\\d|\\D", ""));
  }

  /** Rolling the log back leaves the tables ahead of it, as a kill does. */
  @Test
  void aTableThatIsAheadTakesNothingTwiceThoughOtherLoadsComeBetween() throws IOException {
    assertEquals(0, shell.run(LOAD).status());
    loadMoreAroundARollback(
        "joist_split",
        snapshotIn(
            shell.run("table status --warehouse lake --table shop.on_{} --report json").out(), ""));
    assertEquals("1234", table("order").replaceAll("'v':\\d|\\D", ""));
  }

  @Test
  void aLateTableGetsAKeyThoughTheOthersDiffer() throws IOException {
    assertEquals(0, shell.run(LOAD + "--primary-key id").status());
    assertEquals(
        0, shell.run("table rebuild --warehouse lake --table shop.on_order --order-by v").status());
    add(
        "2",
        "{'type':'refund','id':7,'v':1}",
        "{'type':'refund','id':7,'v':2}",
        "{'type':'order','id':1,'v':4}");
    assertEquals(0, shell.run(LOAD).status());
    assertEquals(
        "{'type':'refund','id':7,'v':2}{'type':'order','id':1,'v':5}",
        table("refund") + table("order"));
  }

  @Test
  void aDeclaredTypeReachesTablesWithoutNewRows() {
    assertEquals(0, shell.run(LOAD).status());
    assertEquals(
        2,
        shell
            .run(LOAD + "--type id=double")
            .err()
            .lines()
            .filter(line -> line.contains("id from int64 to double"))
            .count());
  }

  @Test
  void optionsThatContradictTheSplitAreRefused() {
    assertEquals(0, shell.run(LOAD).status());
    assertFails(2, "split by type", LOAD.replace("--split-by type", "--split-by id"));
    assertFails(2, "--split-by", LOAD.replace("--split-by type", ""));
    assertFails(2, "contradicts", LOAD + "--partition-by id");
    assertFails(2, "one part", "cat --warehouse lake --table shop.on_{}");
    assertFails(2, "ask shop.on_{}", "table status in --warehouse lake --table shop.on_order");
  }

  @Test
  void underAParentKeyARecordCannotBeInSeveralParts() throws IOException {
    add("1", "{'id':1,'items':['a','b']}");
    assertFails(
        1,
        "split-value",
        "validate in --step 'unnest items as item' --split-by item --parent-key id");
  }

  /**
   * Loads a file and a batch, rolls a table back, loads another file alone, and then offers
   * everything again.
   */
  private void loadMoreAroundARollback(String table, String snapshot) throws IOException {
    add("2", "{'type':'order','id':2,'v':6}");
    assertEquals(0, shell.run(LOAD).status());
    sendBatch(4);
    rollBack(table, snapshot);
    add("3", "{'type':'order','id':3,'v':7}");
    assertEquals(0, shell.run(LOAD.replace("load in", "load in/3.jsonl")).status());
    assertEquals(0, shell.run(LOAD).status());
    sendBatch(4);
  }

  private String loadAndGetSnapshot() {
    return snapshotIn(shell.run(LOAD + "--report json").out(), "\"shop.on_order\"");
  }

  private static String snapshotIn(String report, String after) {
    return Pattern.compile("(?s)" + after + ".*?\"snapshot\": ?\"?(\\d+)")
        .matcher(report)
        .results()
        .findFirst()
        .orElseThrow(() -> new AssertionError(report))
        .group(1);
  }

  private void rollBack(String table, String snapshot) {
    assertEquals(
        "",
        shell
            .run(
                "table rollback --warehouse lake --quiet --table shop.on_"
                    + table
                    + " --snapshot "
                    + snapshot)
            .err());
  }

  private void sendBatch(int id) {
    Shell.Run run =
        shell.run(
            LOAD.replace("load in", "load -") + "--batch-id " + id,
            "{\"type\":\"order\",\"id\":" + id + ",\"v\":0}",
            false,
            Map.of());
    assertEquals(0, run.status(), run::toString);
  }

  private void add(String name, String... records) throws IOException {
    shell.write("in/" + name + ".jsonl", String.join("\n", records).replace('\'', '"') + "\n");
  }

  private String table(String name) {
    return print("cat --warehouse lake --table shop.on_" + name);
  }

  private String print(String command) {
    Shell.Run run = shell.run(command);
    return run.out().lines().sorted().collect(joining()).replace('"', '\'') + run.err();
  }

  private void assertFails(int status, String text, String command) {
    Shell.Run run = shell.run(command);
    assertEquals(status, run.status(), run::toString);
    assertTrue((run.out() + run.err()).contains(text), run::toString);
  }
}
