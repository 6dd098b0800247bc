package dev.joist.recipe;

import static dev.joist.inference.testing.Samples.field;
import static dev.joist.inference.testing.Samples.findings;
import static dev.joist.inference.testing.Samples.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.inference.Finding;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.Severity;
import dev.joist.inference.testing.Samples;
import dev.joist.validator.Profile;
import dev.joist.validator.Rules;
import dev.joist.validator.Validator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Tests recipe steps and expressions. In the test tables, ~ is a line break, and single quotes in
 * JSON stand for double quotes.
 */
class RecipeTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '`',
      textBlock =
          """
          unnest l as e index i              → {'o':{'k':[1,{}]},'s':'a','l':[{'y':[2]},[]]} → {'o':{'k':[1,{}]},'s':'a','e':{'y':[2]},'i':1}{'o':{'k':[1,{}]},'s':'a','e':[],'i':2}
          select b, a.x, l[].y               → {'a':{'x':1,'z':2},'b':2,'c':3,'l':[{'y':1,'z':1}]} → {'b':2,'a':{'x':1},'l':[{'y':1}]}
          drop a.x,~  m.*.z # why            → {'a':{'x':1},'m':{'k':{'y':1,'z':2}}}   → {'a':{},'m':{'k':{'y':1}}}
          rename l[]."a b" to c              → {'l':[{'a b':1,'z':2},{}]}              → {'l':[{'c':1,'z':2},{}]}
          omit nulls a, b, m.*               → {'a':null,'b':1,'m':{'k':null}}         → {'b':1,'m':{}}
          wrap a~wrap b~WRAP c               → {'a':1,'b':[1],'c':null}                → {'a':[1],'b':[1],'c':null}
          box l                              → {'l':[[1],null]}                        → {'l':[{'value':[1]},{}]}
          entries m                          → {'m':{'k':1}}                           → {'m':[{'key':'k','value':1}]}
          cast l[] as string                 → {'l':[1.50,true,'x',null]}              → {'l':['1.50','true','x',null]}
          cast l[] as int64                  → {'l':['-42',2.0,1e3]}                   → {'l':[-42,2,1000]}
          cast l[] as double                 → {'l':[1,'0.5']}                         → {'l':[1.0,0.5]}
          cast l[] as boolean                → {'l':['TRUE',0]}                        → {'l':[true,false]}
          wrap o.a~cast o as json            → {'o':{'a':1e400}}                       → {'o':'{\\'a\\':[1e400]}'}
          unnest o.l as e index n            → {'o':{'l':[5,6]}}{'o':{'l':[]}}{}       → {'o':{},'e':5,'n':1}{'o':{},'e':6,'n':2}{'o':{}}{}
          unnest l as l drop empty           → {'l':[1]}{'l':[]}                       → {'l':1}
          unnest l as e~set o.n = e          → {'o':{},'l':[1,2]}                      → {'o':{'n':1},'e':1}{'o':{'n':2},'e':2}
          where n > 1 or n is null           → {'n':1}{'n':2}{}                        → {'n':2}{}
          where not n = 1                    → {'n':1}{'n':2}{}                        → {'n':2}
          set a.b.c = 1~set x = NULL         → {'x':1}                                 → {'a':{'b':{'c':1}}}
          set l[].t = l[].n * k              → {'k':2,'l':[{'n':1},{}]}                → {'k':2,'l':[{'n':1,'t':2},{}]}
          set l[].s = array_sum(l[].m[])     → {'l':[{'m':[1,2]},{'m':[]}]}            → {'l':[{'m':[1,2],'s':3},{'m':[]}]}
          set l[] = l[] + 1                  → {'l':[1,null]}                          → {'l':[2,null]}
          """)
  void eachStepReshapesRecordsAsExpected(String steps, String input, String expected) {
    assertEquals(
        expected.replace('\'', '"'), reshape(Recipe.parse(steps.replace('~', '\n')), input));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '`',
      textBlock =
          """
          1 + 2 * 3 - -1                                  → 8
          0.1 + 0.2                                       → 0.3
          9223372036854775807 + 1                         → 9223372036854775808
          2.5 * 2                                         → 5.0
          6 / 3                                           → 2.0
          1 / 3                                           → 0.3333333333333333
          -7 % 4                                          → -3
          'it''s ' || 1 || TRUE                           → "it's 1true"
          gone + 1                                        → null
          gone = 1 OR TRUE                                → true
          gone = 1 AND TRUE                               → null
          2 NOT IN (1, NULL)                              → null
          3 IN (n[], 9)                                   → true
          1.0 <> 1 or 'b' <= 'a'                          → false
          '2026-03-01T10:00:00.5Z' > '2026-03-01T10:00:00Z' → true
          CASE WHEN n[] = 0 THEN 0 ELSE 6 / n[] END       → [2.0,0,null]
          case 2 when 1 then 'a' when 2 then 'b' end      → "b"
          g[].k * g[].v[]                                 → [10,20,300]
          array_sum(n) + Array_Min(n[]) + array_max(g[].v[]) → 6
          array_length(n) || count_values(n[])            → "32"
          array_join(n[], '-')                            → "3-0"
          element_at(g[].k, -1)                           → 100
          element_at(n, 9)                                → null
          coalesce(gone, n[], 7)                          → [3,0,7]
          round(-2.5) || round(1.005, 2) || round(1250, -2) → "-3.01.011300"
          abs(-1.5)                                       → 1.5
          upper(trim(' é ')) || lower('I')                → "Éi"
          from_millis(-1)                                 → "1969-12-31T23:59:59.999Z"
          from_seconds(60.000001)                         → "1970-01-01T00:01:00.000001Z"
          parse_timestamp('01/mar/2026:10:00:00 +0200', 'dd/MMM/yyyy:HH:mm:ss Z') → "2026-03-01T08:00:00Z"
          parse_timestamp('1/2/69', 'd/M/yy') || parse_timestamp(' 680201', ' uuMMdd') → "1969-02-01T00:00:002068-02-01T00:00:00"
          parse_timestamp('March 1, 2026', 'MMMM d, uuuu') → "2026-03-01T00:00:00"
          parse_timestamp('2026-07-01 10:30 PST', 'yyyy-MM-dd HH:mm z') → "2026-07-01T18:30:00Z"
          parse_timestamp('2026-07-01 10:30 Europe/Oslo', 'yyyy-MM-dd HH:mm VV') → "2026-07-01T08:30:00Z"
          '2026-03-01T12:00:00.000000001Z' > '2026-03-01T13:00:00+01:00' → true
          to_date('2026-03-01T23:00:00.123456789-05:00')            → "2026-03-02"
          """)
  void expressionsAreExactAndReadLikeSql(String expression, String expected) {
    String row =
        reshape(
            Recipe.parse("set v = " + expression + "\nselect v"),
            "{'n':[3,0,null],'g':[{'k':10,'v':[1,2]},{'k':100,'v':[3]}]}");
    assertEquals(expected.equals("null") ? "{}" : "{\"v\":" + expected + "}", row);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '`',
      textBlock =
          """
          cast v as int64                  → 1.5
          cast v as double                 → 9007199254740993
          cast v as string                 → [1]
          rename v to w                    → 1, 'w': 2
          unnest v as w                    → {}
          set v = 1 / v                    → 0
          set v = v + 1                    → 'hunter2'
          set v = v + 1                    → 1e999999999
          set v = v = 1                    → '1'
          set v = v[]                      → 1
          set v = v.a                      → [{'a': 1}]
          set v = parse_timestamp(v, 'yyyy-MM-dd HH:mm z') → '2026-07-01 10:30 BST'
          set v = v[] + w[]                → [1], 'w': [1, 2]
          set v = from_millis(v)           → 1e18
          set v = v / 1e300                → 1e-300
          set v = parse_timestamp(v, 'yyyy-MM-dd HH:mm VV') → '2026-03-29 02:30 Europe/Berlin'
          set v = parse_timestamp(v, 'yyyy-MM-dd HH:mm VV') → '2026-10-25 02:30 Europe/Berlin'
          set v = parse_timestamp(v, 'yyyy-MM-dd HH:mm zzzz') → '2026-07-01 12:00 West Kazakhstan Time'
          set v = parse_timestamp(v, 'yyyy-MM-dd') → '2026-02-30'
          """)
  void aFailingStepIsReportedAtItsRecordWithoutQuotingTheValue(String step, String value) {
    Result result =
        Validator.strict()
            .validate(
                Recipe.parse(step).applyTo(json("{\"id\":1}\n" + field(value.replace('\'', '"')))));
    assertTrue(findings(result).startsWith("recipe v @2"), findings(result));
    assertFalse(result.toString().contains("hunter2"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '`',
      textBlock =
          """
          selct a                   → 2:1: unknown step 'selct'; did you mean 'select'?
          set a = arry_sum(b)       → 2:9: unknown function 'arry_sum'; did you mean 'array_sum'?
          set a = b +~drop c        → 2:12: expected a value here
          set a = 'open             → 2:9: this text has no closing quote
          set a = abs(1, 2)         → 2:14: expected ')' here
          set a = lookup(b, 'sku')  → 2:19: unknown table 'sku'
          cast a as strng           → 2:11: unknown type 'strng'; did you mean 'string'?
          drop a~  drop b           → 3:3: the step should end here
          select a[0]               → 2:9: expected a path here
          where l[] = 1             → 2:7: this gives a list
          lookup t from 'gone.csv'  → 2:15: cannot read gone.csv
          """)
  void aSyntaxErrorGivesItsLineAndColumn(String steps, String expected) {
    String message =
        assertThrows(
                JoistException.class, () -> Recipe.parse("# first\n" + steps.replace('~', '\n')))
            .getMessage();
    assertTrue(message.startsWith("recipe:" + expected), message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"drop v.secret", "select v.secret", "select w[].secret", "select w.secret.deeper"})
  void dropAndSelectFailWhenAPathMeetsTheWrongKindOfValue(String step) {
    Result result =
        Validator.strict()
            .validate(
                Recipe.parse(step).applyTo(json("{\"v\":[{\"secret\":1}],\"w\":{\"secret\":1}}")));
    assertTrue(findings(result).startsWith("recipe @1"), findings(result));
  }

  @Test
  void aPathInTheInputCountsAsUsedEvenIfNeverEvaluated() {
    assertEquals(
        "?unused-path c @1",
        findings(
            Validator.strict()
                .validate(
                    Recipe.parse("set n = coalesce(a, b, c)").applyTo(json("{\"a\":1,\"b\":2}")))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '`',
      textBlock =
          """
          drop user.pasword                 → unused-path user.pasword @1
          drop usr.password                 → unused-path usr.password @1
          drop "user.password"              → unused-path "user.password" @1
          drop cards[].CardNumber           → unused-path cards[].CardNumber @1
          drop api.key                      → unused-path api.key @1
          drop user.pasword~rename user to u → unused-path user.pasword @1
          drop user.token                   → ?unused-path user.token @1
          drop user.ip                      → ?unused-path user.ip @1
          drop user.password, user.passwd   → ?unused-path user.passwd @1
          """)
  void aMisspeltDropFailsEvenWhenLenientUnlessUnusedPathIsAllowed(String steps, String expected) {
    Input input =
        Recipe.parse(steps.replace('~', '\n'))
            .applyTo(
                json(
                    "{\"user\":{\"id\":1,\"password\":\"s\"},\"cards\":[{\"card_number\":1}],\"api.key\":1}"));
    assertEquals(
        expected, findings(Validator.builder().profile(Profile.LENIENT).build().validate(input)));
    assertTrue(Validator.builder().allow("unused-path").build().validate(input).ok());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '`',
      textBlock =
          """
          drop **.password           → {'password':1,'l':[{'a':1,'Password':2}]}     → **.password is dropped, but l[].Password is not
          drop api_key               → {'a':1,'api_key':1}{'a':1,'apiKey':2}         → api_key is dropped, but apiKey is not
          drop l[].pin               → {'l':[{'a':1,'pin':1},{'PIN':2}]}             → l[].pin is dropped, but l[].PIN is not
          drop user.pin              → {'user':{'a':1,'pin':1}}{'User':{'pin':1}}    → user.pin is dropped, but User.pin is not
          drop ssn                   → {'user':{'ssn':1}}                            → ssn matches nothing in the input, but user.ssn does, and is not dropped
          drop user.ssn              → {'ssn':1}                                     → user.ssn matches nothing in the input, but ssn does, and is not dropped
          set price = prise * 100    → {'a':1,'price':1}                             → prise matches nothing in the input, so set would erase price
          set price = cost * 100     → {'a':1,'price':1}                             → cost matches nothing in the input, so set would erase price
          set total = prise * 100    → {'price':1}                                   → prise matches nothing in the input, but price does
          where staus <> 'test'      → {'status':'a'}                                → staus matches nothing in the input, but status does
          select id, user.emial      → {'id':1,'user':{'email':'a'}}                 → user.emial matches nothing in the input, but user.email does
          rename pasword to hash     → {'password':1}                                → pasword matches nothing in the input, but password does
          drop user.pin              → {'user':{'a':1,'pin':1}}{'user.pin':1}        → user.pin is dropped, but "user.pin" is not
          drop **.pin                → {'pin':1,'user.pin':1}                        → **.pin is dropped, but "user.pin" is not
          drop ssn                   → {'user.ssn':1}                                → ssn matches nothing in the input, but "user.ssn" does, and is not dropped
          set mail = sha256(mail)    → {'mail':'a'}{'Mail':'b'}                      → mail is set anew, but Mail is not
          set note = coalesce(note, remark)  → {'a':1,'note':'a'}{'a':1,'note':null} →
          set user_id = coalesce(user_id, userId) → {'user_id':1}                    →
          set user_id = coalesce(user_id, userId) → {'user_id':1}{'userId':1}        →
          where deleted_at is null   → {'deleted_by':1}                              →
          drop ID                    → {'id':1,'ID':2}                               →
          drop _id                   → {'a':1,'_id':1}{'id':2}                       →
          drop id                    → {'id':1,'user':{'id':2}}                      →
          drop **.pin~drop **.PIN    → {'a':1,'pin':1,'PIN':2}                       →
          drop **.pin~select a       → {'a':1,'pin':1,'PIN':2}                       →
          set userId = 1~drop user_id → {'user_id':1}{'a':1}                         →
          set total = cost * 100     → {'a':1}                                       →
          cast line2 as string       → {'line1':1}                                   →
          where deleted is null      → {'related':1}                                 →
          """)
  void aPathThatWouldLeakOrEraseAValueIsAnError(String steps, String records, String expected) {
    Result result =
        Validator.builder()
            .profile(Profile.LENIENT)
            .build()
            .validate(
                Recipe.parse(steps.replace('~', '\n')).applyTo(json(records.replace('\'', '"'))));
    assertEquals(
        Stream.ofNullable(expected).toList(),
        result.findings().stream()
            .filter(
                found -> found.rule().equals("unused-path") && found.severity() == Severity.ERROR)
            .map(Finding::message)
            .toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " \n", "# drop password\n"})
  void aRecipeWithoutAStepIsRefused(String text) {
    assertEquals(
        "recipe has no step, so it would drop and change nothing",
        assertThrows(JoistException.class, () -> Recipe.parse(text)).getMessage());
  }

  @Test
  void theSuggestionForCleanInputParsesAndChangesNothing() {
    String text = Suggestion.of(json("{\"a\":1}")).recipe().orElseThrow();
    assertEquals("{\"a\":1}", reshape(Recipe.parse(text), "{'a':1}"));
  }

  @Test
  void aSecondRecipeRunsAfterTheFirst() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Input first =
        Recipe.parse("drop password~set n = 1".replace('~', '\n'))
            .applyTo(json("{\"password\":1}"));
    assertTrue(Recipe.parse("set n = n + 1").reshape(first, out).ok());
    assertEquals("{\"n\":2}\n", out.toString(UTF_8));
  }

  @Test
  void rowsThatOutgrowTheirChunkKeepTheirOrderAndLines() {
    String record =
        "{\"id\":#,\"text\":\"" + "x".repeat(2_000) + "\",\"l\":[" + "1,".repeat(99) + "1]}";
    String text =
        Samples.numbered(200, record)
            + "{\"id\":\n"
            + Samples.numbered(200, record)
            + "{\"id\":true}";
    Result result =
        Validator.strict()
            .validate(Recipe.parse("unnest l as e").applyTo(Samples.named("a.jsonl", text)));
    assertEquals("malformed @201; union id @402", findings(result));
    assertEquals(40_001, result.fields().get(0).present());
  }

  @Test
  void aRecordThatUnnestsToOver64MibBreaksTheLimitRule() {
    String record =
        "{\"text\":\"" + "x".repeat(100_000) + "\",\"l\":[" + "1,".repeat(1_000) + "1]}";
    assertEquals(
        "limit @2",
        findings(
            Validator.strict()
                .validate(Recipe.parse("unnest l as e").applyTo(json("{\"l\":[1]}\n" + record)))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '`',
      textBlock =
          """
          code, name~NO, Norway~           → ``
          sep=;~code;name~~ ~NO;Norway;~;~ → ``
          code\tname~NO\tNorway            → ``
          code,name~NO\u00a0,\u00a0Norway   → ``
          code;name, in full~NO;Norway     → ``
          name,area,code~Norway,385,NO     → key code value 'name'
          """)
  void csvLookupTablesTolerateOtherDelimitersBlanksAndEncodings(String table, String columns)
      throws IOException {
    for (Charset charset : List.of(UTF_8, StandardCharsets.UTF_16)) {
      Files.writeString(directory.resolve("t.csv"), table.replace("~", "\r\n"), charset);
      Path recipe =
          Files.writeString(
              directory.resolve("r"),
              "lookup t from 't.csv' " + columns + "\nset k = lookup(k, 't')");
      assertEquals("{\"k\":\"Norway\"}", reshape(Recipe.read(recipe), "{'k':'NO'}"));
    }
  }

  @Test
  void lookingUpTheFirstRowOfAHeaderlessTableReportsTheMissingHeader() throws IOException {
    Files.writeString(directory.resolve("t.csv"), "NO,Norway\nSE,Sweden\n");
    Recipe recipe =
        Recipe.read(
            Files.writeString(
                directory.resolve("r"), "lookup t from 't.csv'\nset v = lookup(v, 't', '?')"));
    assertTrue(
        Validator.strict()
            .validate(recipe.applyTo(json(field("\"NO\""))))
            .findings()
            .get(0)
            .message()
            .contains("missing header"));
  }

  @Test
  void flattenMatchesDruidButFailsWhereDruidWouldDropValues() throws IOException {
    Path recipe = Files.writeString(directory.resolve("r"), "flatten with 's.json'");
    String spec =
        "{\"dimensionsSpec\":{\"useSchemaDiscovery\":true},\"flattenSpec\":{\"fields\":[{\"type\":\"jq\",\"name\":\"l\",\"expr\":\"#\"}]}}";
    Files.writeString(directory.resolve("s.json"), spec.replace("#", ".l[].a"));
    assertEquals(
        "{\"o\":{\"n\":1},\"l\":7}{}",
        reshape(Recipe.read(recipe), "{'o':{'n':1},'l':[{'a':7}]}{'l':[]}"));
    Result several =
        Validator.strict().validate(Recipe.read(recipe).applyTo(json("{\"l\":[{\"a\":7},{}]}")));
    assertTrue(several.findings().get(0).message().contains("[.l[].a] collects them"));
    Files.writeString(directory.resolve("s.json"), spec.replace("#", "[.l[].a]"));
    assertEquals("{\"l\":[7,null]}", reshape(Recipe.read(recipe), "{'l':[{'a':7},{}]}"));
  }

  @Test
  void aSyntaxErrorShowsItsLineWithACaret() {
    assertEquals(
        "  | wrap a b\n  |        ^\n",
        assertThrows(JoistException.class, () -> Recipe.parse("wrap a b\r\n")).excerpt());
  }

  @Test
  void selectSetsColumnOrderRegardlessOfInputOrder() {
    Result result =
        Validator.strict()
            .validate(
                Recipe.parse("select a, b\nrename a to c").applyTo(json("{\"b\":1}{\"a\":1}")));
    assertEquals("struct<c: int64, b: int64>", result.schema().orElseThrow().toString());
  }

  @Test
  void lookupTablesAreReadFromJsonOrCsvBesideTheRecipe() throws IOException {
    Files.writeString(directory.resolve("t.json"), "{\"7\": {\"n\": 1.50}}");
    Files.writeString(directory.resolve("t.CSV"), "\uFEFFsku,name\r\n007,\"a, b\"\r\n\r\n");
    Path recipe =
        Files.writeString(
            directory.resolve("r"),
            "lookup j from 't.json'\nlookup c from 't.CSV'\nset k = lookup(k, 'j')\nset s = lookup(s[], 'c', '?')");
    assertEquals(
        "{\"k\":{\"n\":1.50},\"s\":[\"a, b\",\"?\"]}",
        reshape(Recipe.read(recipe), "{'k':7.0,'s':['007','7']}"));
  }

  @Test
  void aFlattenSpecIsFoundInAnIngestionSpecAndUnsupportedFieldsAreNamed() throws IOException {
    Path recipe = Files.writeString(directory.resolve("r"), "flatten with 's.json'");
    String spec =
        "{\"ioConfig\":{\"flattenSpec\":{\"useFieldDiscovery\":false,\"fields\":[\"id\",{\"type\":\"path\",\"name\":\"x\",\"expr\":\"%s\"}]}}}";
    Files.writeString(directory.resolve("s.json"), spec.replace("%s", "$['a b'][-1].*"));
    assertEquals(
        "{\"id\":1,\"x\":[2,3]}",
        reshape(Recipe.read(recipe), "{'id':1,'n':1,'a b':[{},{'p':2,'q':3}]}"));
    Files.writeString(directory.resolve("s.json"), spec.replace("%s", "$..a[?(@.b)]"));
    assertTrue(
        assertThrows(JoistException.class, () -> Recipe.read(recipe))
            .getMessage()
            .contains("the field \"x\""));
  }

  @Test
  void aFailedReshapePrintsNothing() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    assertFalse(Recipe.parse("cast v as int64").reshape(json(field("1", "0.5")), out).ok());
    assertEquals(0, out.size());
  }

  @ParameterizedTest
  @ValueSource(strings = {"recipe", "unused-path"})
  void eachRecipeRuleFlagsItsBadExampleAndPassesItsGoodOne(String name) {
    RuleDoc.Example example = Rules.named(name).example();
    Recipe recipe = Recipe.read(Path.of("..", example.options().substring("--recipe ".length())));
    assertEquals(
        List.of(name),
        Validator.strict().validate(recipe.applyTo(json(example.bad()))).findings().stream()
            .map(Finding::rule)
            .toList());
    assertEquals("", findings(Validator.strict().validate(recipe.applyTo(json(example.good())))));
  }

  private static String reshape(Recipe recipe, String input) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Result result = recipe.reshape(json(input.replace('\'', '"')), out);
    assertTrue(result.ok(), result.toString());
    return out.toString(UTF_8).replace("\n", "");
  }
}
