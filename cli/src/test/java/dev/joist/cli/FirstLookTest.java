package dev.joist.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What a user gets on new data: the table of fields, hints, fixes to paste, and a suggested recipe.
 */
class FirstLookTest {
  @TempDir Path directory;
  private Shell shell;

  @BeforeEach
  void openShell() {
    shell = new Shell(directory);
  }

  @Test
  void theTableOfFieldsMarksThoseAtFault() throws IOException {
    write("{'id':1,'u':1}\n{'id':2,'u':'x'}");
    Shell.Run run = shell.run("infer in.json --format table");
    assertEquals(1, run.status());
    assertEquals(
        "field  type   present    null  errors\nid     int64     100%      0%\nu      json      100%      0%  union\n",
        run.out());
  }

  @Test
  void aPastedStepFollowsThoseOfTheConfigFile() throws IOException {
    write("{'a':1,'secret':1}\n{'a':'x'}");
    shell.write("joist.yaml", "step: [drop secret, rename a to b]");
    assertTrue(
        shell
            .run("validate in.json")
            .out()
            .contains("fix: make each value a string with --step 'cast b as string'"));
    assertEquals(
        "{\"b\":\"1\"}\n{\"b\":\"x\"}\n",
        shell.run("reshape in.json --step 'cast b as string'").out());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'page':1,'of':20,'data':[{'a':1},{'a':2}]}       | --records data
      {'u1':{'age':3},'u2':{'age':4}}                   | --records '*'
      {'v':1,'users':{'ab':{'n':3},'cd':{'n':4}}}       | --records 'users.*'
      {'id':1,'name':'a','city':'b','tags':[{'a':1}]}   |
      {'home':{'city':'a'},'job':{'title':'b'}}         |
      """)
  void recordsInsideOneObjectGetAHintAndARecipeForThem(String text, String option)
      throws IOException {
    write(text);
    String report = shell.run("validate in.json").out();
    String recipe = shell.run("suggest in.json").out();
    assertEquals(option != null, report.contains("--records"), report);
    assertTrue(
        option == null
            || (report.contains("add " + option) && recipe.contains("# Use it with " + option)),
        recipe);
  }

  @Test
  void suggestUnwrapsTagsAndGivesTimesTheirType() throws IOException {
    write(
        "{'_id':{'$oid':'5f0000000000000000000001'},'out':'Jun 12 1998','at':'2026-03-01T11:00:00.123456789Z','u':1}\n{'u':'x'}");
    assertEquals(0, shell.run("suggest in.json -o r.recipe").status());
    String fields = shell.run("infer in.json --recipe r.recipe --format table").out();
    assertTrue(fields.matches("(?s).*_id +string.*out +date.*at +timestamp.*u +string.*"), fields);
  }

  @Test
  void keysThatOnlyLookLikeTagsAreKept() throws IOException {
    write("{'shirt':{'S':'small'},'way':{'N':'12'}} {'shirt':{'S':'x'},'way':{'N':'north'}}");
    assertFalse(shell.run("suggest in.json").out().contains("untag"));
  }

  @Test
  void theHintForRecordsThatHaveAFieldCalledKeyNamesAnother() throws IOException {
    write("{'a':{'key':1},'b':{'key':2}}");
    assertTrue(
        shell.run("validate in.json").out().contains("add --records '*' --records-key record_key"));
  }

  @Test
  void suggestDoesNotGuessWhetherTheDayOrTheMonthComesFirst() throws IOException {
    write("{'day':'03/04/2026'}");
    shell.run("suggest in.json -o r.recipe");
    assertTrue(
        shell.read("r.recipe").contains("# set day = to_date(parse_timestamp(day, 'd/M/yyyy'))"));
    assertEquals(
        "{\"day\":\"03/04/2026\"}\n", shell.run("reshape in.json --recipe r.recipe").out());
  }

  @Test
  void aContractIsWrittenAsYamlIfItsNameSaysSo() throws IOException {
    write("{'no':'NO','n':null}\n{'no':'x','n':1}");
    assertEquals(0, shell.run("infer in.json -o c.yaml").status());
    assertTrue(shell.read("c.yaml").contains("  'no':\n    type: string"), shell.read("c.yaml"));
    assertEquals(
        shell.run("infer in.json").out(),
        shell.run("infer in.json --schema c.yaml -o c.json").status() == 0
            ? shell.read("c.json")
            : "");
  }

  private void write(String text) throws IOException {
    shell.write("in.json", text.replace('\'', '"'));
  }
}
