package dev.joist.iceberg;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.converter.Converter;
import dev.joist.inference.FieldPath;
import dev.joist.recipe.Recipe;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests parent keys and orders of several fields in a table. */
class ParentKeyTest {
  private static final FieldPath ID = FieldPath.parse("id");
  private static final FieldPath V = FieldPath.parse("v");
  private static final String ITEMS = "SELECT id || item FROM t ORDER BY id, item";

  private Lake lake;

  @BeforeEach
  void start(@TempDir Path directory) {
    lake = new Lake(directory);
  }

  @Test
  void theTableRemembersItsParentKeyAndKeepsAllChildrenInARebuild() throws IOException {
    lake.add(
        "a",
        "{'id':1,'items':['a','b','c']}",
        "{'id':2,'items':['x']}",
        "{'id':3,'items':['y','z']}");
    lake.load(items().parentKey(ID)).orThrow();
    lake.add("b", "{'id':1,'items':['c']}", "{'id':2,'items':[]}");
    lake.load(items()).orThrow();
    assertEquals("1c 3y 3z", lake.query(ITEMS));
    assertEquals(Set.of(), lake.table().schema().identifierFieldIds());
    assertTrue(lake.refusal(items().primaryKey(ID)).contains("contradicts"));

    lake.loader()
        .converter(Converter.builder().partitionBy("id").build())
        .build()
        .table()
        .rebuild()
        .orThrow();
    assertEquals("1c 3y 3z", lake.query(ITEMS));
    lake.add("c", "{'id':3,'items':['w']}");
    lake.load(items()).orThrow();
    assertEquals("1c 3w", lake.query(ITEMS));
  }

  @Test
  void aKeyThatALaterStepMakesIsFoundForAParentWithoutChildren() throws IOException {
    Converter.Builder converter =
        items().recipe(Recipe.parse("rename order to id\nset item = upper(item)")).parentKey(ID);
    lake.add("a", "{'order':1,'items':['a']}", "{'order':2,'items':['b']}");
    lake.load(converter).orThrow();
    lake.add("b", "{'order':1,'items':[]}");
    lake.load(converter).orThrow();
    assertEquals("2B", lake.query(ITEMS));
  }

  @Test
  void theRowsOfOneRecordCannotDifferInTheirOrder() throws IOException {
    lake.add("a", "{'id':1,'items':['a','b']}");
    assertEquals(
        "type-mismatch",
        lake.load(items().parentKey(ID).orderBy(FieldPath.parse("item"))).errors().get(0).rule());
  }

  @Test
  void laterFieldsBreakTiesWithStoredRowsAndDeletedKeys() throws IOException {
    lake.add(
        "a",
        "{'id':1,'v':'b','n':5,'op':'u'}",
        "{'id':2,'v':'b','n':5,'op':'u'}",
        "{'id':3,'v':'b','n':5,'op':'d'}",
        "{'id':4,'v':'b','n':5,'op':'u'}");
    lake.load(
            Converter.builder()
                .primaryKey(ID)
                .orderBy(V)
                .orderByDescending(FieldPath.parse("n"))
                .deleteWhen("op = 'd'"))
        .orThrow();
    lake.add(
        "b",
        "{'id':1,'v':'b','n':4,'op':'new'}",
        "{'id':2,'v':'b','n':5,'op':'new'}",
        "{'id':3,'v':'b','n':6,'op':'new'}",
        "{'id':4,'v':'ba','n':9,'op':'new'}");
    lake.load().orThrow();
    assertEquals("1new 2u 4new", lake.query("SELECT id || op FROM t ORDER BY id"));
    assertTrue(lake.refusal(Converter.builder().primaryKey(ID).orderBy(V)).contains("contradicts"));
  }

  private static Converter.Builder items() {
    return Converter.builder().recipe(Recipe.parse("unnest items as item drop empty"));
  }
}
