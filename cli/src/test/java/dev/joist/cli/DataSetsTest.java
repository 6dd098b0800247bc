package dev.joist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.core.json.JsonDocument;
import dev.joist.core.json.YamlFile;
import dev.joist.inference.JoistException;
import dev.joist.shaded.com.networknt.schema.InputFormat;
import dev.joist.shaded.com.networknt.schema.Schema;
import dev.joist.shaded.com.networknt.schema.SchemaRegistry;
import dev.joist.shaded.com.networknt.schema.SpecificationVersion;
import dev.joist.validator.ReportFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The data sets of {@code joist.yaml}. */
class DataSetsTest {
  private static final String CONFIG =
      """
      no-dates: true
      warehouse: lake
      datasets:
        orders:
          input: [data/orders]
          no-dates: false
          references: ["customer=customers.id"]
          assert: [total >= 0]
          output: orders.parquet
          table: shop.orders
        customers:
          input: data/customers/*.jsonl
          unique: [id, [first, last]]
          table: shop.customers
      """;

  @TempDir Path directory;
  private Shell shell;

  @BeforeEach
  void makeRepository() throws IOException {
    shell = new Shell(directory);
    shell.write("joist.yaml", CONFIG);
    write("customers/a", "{'id':1,'first':'a','last':'x'}", "{'id':2,'first':'a','last':'y'}");
    write("orders/a", "{'customer':1,'total':5,'day':'2026-03-01'}");
  }

  @Test
  void validateChecksEveryDataSetInOneReport() throws IOException {
    write("customers/b", "{'id':1,'first':'b','last':'x'}");
    write("orders/b", "{'customer':7,'total':-1}");
    Shell.Run run = shell.run("validate");
    assertEquals(1, run.status());
    assertEquals(
        List.of(
            "error[assertion]: orders: total >= 0 is false",
            "error[broken-reference]: orders: customer has 1 value that customers.id lacks",
            "error[not-unique]: customers: id is not unique: data/customers/b.jsonl:1 repeats data/customers/a.jsonl:1"),
        run.out().lines().filter(line -> line.startsWith("error")).toList());
    assertTrue(run.out().contains("3 errors in 5 records from 4 files of 2 data sets"), run.out());
  }

  @ParameterizedTest
  @EnumSource(ReportFormat.class)
  void aDataSetThatCannotBeReadIsInEveryReportBesideTheFindingsOfTheOthers(ReportFormat format)
      throws IOException {
    Files.delete(directory.resolve("data/customers/a.jsonl"));
    write("orders/b", "{'customer':7,'total':-1}");
    for (int run = 0; run < 2; run++) {
      assertEquals(2, shell.run("validate --report " + format + "=report").status());
      String report = shell.read("report");
      assertTrue(
          report.contains("assertion")
              && report.contains("data/customers/*.jsonl")
              && !report.contains("broken-reference"),
          report);
    }
  }

  @Test
  void aReferenceThatCannotBeCheckedWritesNothing() throws IOException {
    Files.delete(directory.resolve("data/customers/a.jsonl"));
    Shell.Run run = shell.run("convert");
    assertEquals(2, run.status());
    assertTrue(run.err().contains("cannot check the references to customers"), run.err());
    assertFalse(shell.has("orders.parquet"));
  }

  @Test
  void convertTakesTheDataSetsWithAnOutputAndTheirOwnOptionsComeFirst() {
    assertEquals(0, shell.run("convert").status());
    assertTrue(
        shell.run("infer --dataset orders --format table").out().matches("(?s).*day +date.*"));
    assertTrue(
        shell
            .run("convert --dataset customers")
            .err()
            .contains("the data set customers has no output"));
  }

  @Test
  void anInputTakesTheOptionsOfADataSetOnlyOnRequest() throws IOException {
    shell.write("new.json", "{\"customer\":9,\"total\":1}");
    assertTrue(shell.run("validate new.json").out().contains("only with --dataset NAME"));
    assertTrue(shell.run("validate new.json --dataset orders").out().contains("broken-reference"));
    assertEquals(
        0, shell.run("validate new.json --dataset orders --step 'set customer = 2'").status());
  }

  @Test
  void inputsStartInTheDirectoryOfTheConfigFile() throws IOException {
    shell.write(".git/HEAD", "");
    assertEquals(0, new Shell(directory.resolve("data/orders")).run("validate").status());
  }

  @Test
  void aReportIsNotWrittenIntoAnyDataSet() {
    assertTrue(
        shell
            .run("validate --dataset customers --report json=data/orders/r.json")
            .err()
            .contains("the next run would read"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      datasets:        | dataset:          | :3: unknown option 'dataset'; did you mean 'datasets'?
      input: [data     | inputs: [data     | :5: unknown option 'inputs'; did you mean 'input'?
      =customers.id    | =custmers.id      | :7: unknown data set 'custmers'; did you mean 'customers'?
      total >= 0       | total >=          | :8: --assert:1
      no-dates: false  | quiet: true       | :6: quiet is for the whole run
      unique: [id,     | max-age: [id=1w,  | :13: each item of max-age takes one value
      no-dates: false  | max-age: day=1w   | :6: --max-age takes a duration
      no-dates: false  | step: dorp a      | :6: --step:1:1: unknown step 'dorp'; did you mean 'drop'?
      """)
  void aWrongConfigFileGivesItsLineBeforeAnyDataIsRead(String right, String wrong, String message)
      throws IOException {
    shell.write("joist.yaml", CONFIG.replace(right, wrong));
    Shell.Run run = shell.run("validate --dataset customers");
    assertEquals(2, run.status());
    assertEquals("", run.out());
    assertTrue(run.err().contains("joist.yaml" + message), run.err());
  }

  @Test
  void aLoadFindsWhatItRefersToInTheOtherTableOnceThoseFilesAreGone() throws IOException {
    assertTrue(shell.run("load --dry-run").err().contains("would load 1 row into shop.orders"));
    assertEquals(0, shell.run("load").status());
    Files.delete(directory.resolve("data/customers/a.jsonl"));
    write("orders/b", "{'customer':2,'total':1}");
    assertTrue(shell.run("load --dataset orders").err().contains("loaded 1 row into shop.orders"));
    write("orders/c", "{'customer':3,'total':1}");
    assertEquals(1, shell.run("load --dataset orders").status());
  }

  @Test
  void noRowIsLoadedThatRefersToABatchWhichWasRefused() throws IOException {
    assertEquals(0, shell.run("load").status());
    write("customers/b", "{'id':3}", "{'id':1}");
    write("orders/b", "{'customer':3,'total':1}");
    assertTrue(shell.run("load --dry-run").err().contains("the load of customers did not pass"));
    assertTrue(shell.run("load").err().contains("the load of customers did not pass"));
    assertEquals(1, shell.run("cat --dataset orders").out().lines().count());
  }

  @Test
  void followLoadsEveryDataSetUntilABatchFails() throws Exception {
    CompletableFuture<Shell.Run> following =
        CompletableFuture.supplyAsync(() -> shell.run("load --follow --every 20ms"));
    while (shell.run("cat --dataset orders").status()
            + shell.run("cat --dataset customers").status()
        != 0) {
      assertFalse(following.isDone());
      Thread.sleep(50);
    }
    write("orders/b", "{'customer':9,'total':1}");
    Shell.Run run = following.get(1, TimeUnit.MINUTES);
    assertEquals(1, run.status());
    assertTrue(
        run.err().contains("loaded 2 rows into shop.customers")
            && run.err().contains("error[broken-reference]: orders"),
        run.err());
  }

  @Test
  void theSchemaOfTheConfigFileTakesTheSamplesAndRefusesAnUnknownKey() throws IOException {
    // The bundled validator has no metaschemas, so the line that names one is taken out.
    Schema schema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(shell.run("config-schema").out().replaceFirst("\"\\$schema.*", ""));
    Predicate<String> takes =
        text ->
            schema
                .validate(
                    JsonDocument.print(
                        new YamlFile("", text.getBytes(UTF_8), JoistException::new).toJson()),
                    InputFormat.JSON)
                .isEmpty();
    assertTrue(
        takes.test(CONFIG) && takes.test(Files.readString(Path.of("../samples/shop/joist.yaml"))));
    assertFalse(takes.test(CONFIG.replace("unique", "uniq")) || takes.test("profile: strikt"));
  }

  private void write(String name, String... records) throws IOException {
    shell.write("data/" + name + ".jsonl", String.join("\n", records).replace('\'', '"') + "\n");
  }
}
