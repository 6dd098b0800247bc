package dev.joist.inference.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.core.testing.RandomData;
import dev.joist.core.work.Workers;
import dev.joist.inference.Caller;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import dev.joist.inference.rule.CoreRules;
import dev.joist.inference.rule.Judge;
import dev.joist.inference.rule.RejectLimit;
import dev.joist.inference.testing.Samples;
import dev.joist.inference.typing.Typing;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Checks that the chunk size, the number of threads and the choice of parser never change the
 * result.
 */
class ScanProperties {
  @Property(seed = "1", tries = 300)
  void cuttingValidInputAnywhereChangesNothing(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    List<Map<String, Object>> records = data.records();
    Result result = checkAllWaysAgree(data, data.write(records).getBytes(UTF_8), Input.builder());
    assertEquals((long) records.size() * result.files(), result.records());
  }

  @Property(seed = "2", tries = 1_500)
  void cuttingDamagedInputAnywhereChangesNothing(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    checkAllWaysAgree(
        data,
        data.damage(data.write(data.records())),
        Input.builder().relaxedSyntax(data.random().nextInt(4) == 0));
  }

  @Property(seed = "3", tries = 500)
  void cuttingRecordsInsideAWrapperObjectChangesNothing(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    String list = String.join(",\n", data.writeLines(data.records()).lines().limit(4).toList());
    String text =
        ("{\"n\": 12, \"d\": {\"rows\": [" + list + "], \"s\": \"x\"} /* end */ }\r\n{\"d\": {}}\n")
            .repeat(3);
    boolean relaxed = data.random().nextBoolean();
    Input.Builder input = Input.builder().records(FieldPath.parse("d.rows")).relaxedSyntax(relaxed);
    checkAllWaysAgree(data, data.damage(relaxed ? text : text.replace("/* end */", "")), input);
  }

  @Property(seed = "4", tries = 500)
  void cuttingRecordsThatAreValuesOfAnObjectChangesNothing(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    String object =
        data.writeLines(data.records())
            .lines()
            .limit(4)
            .collect(joining(",\n\"k\\n\": ", "{\"é\":", "}"));
    boolean nested = data.random().nextBoolean();
    String text = (nested ? "{\"n\": 1, \"d\": " + object + "}\n" : object + "\n").repeat(3);
    checkAllWaysAgree(
        data,
        data.damage(text),
        Input.builder()
            .records(FieldPath.parse(nested ? "d.*" : "*"))
            .relaxedSyntax(data.random().nextBoolean()));
  }

  @Property(seed = "5", tries = 500)
  void cuttingAJsonTextSequenceChangesNothing(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    checkAllWaysAgree(
        data,
        data.damage(data.writeLines(data.records()).replaceAll("(?m)^\\{", "\036{")),
        Input.builder().relaxedSyntax(data.random().nextInt(4) == 0));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"x\" {\"a\":\n[]}\n{}",
        "{\"a\":[]}\n{\"a\":1\n{}\n{}",
        "{\"a\":[]}\n[{\"a\":[]}\n{\"a\":[]}\n{}"
      })
  void cuttingInsideAValueThatSpansLinesChangesNothing(String text) {
    for (FieldPath records : List.of(FieldPath.ROOT, FieldPath.parse("a"))) {
      Input input = Input.builder().bytes("a.jsonl", text.getBytes(UTF_8)).records(records).build();
      for (int chunkBytes = 1; chunkBytes < text.length(); chunkBytes++) {
        assertEquals(
            scan(input, 100, /* byteScanner= */ true, 1),
            scan(input, chunkBytes, /* byteScanner= */ true, 1));
      }
    }
  }

  @Test
  void theChunkInWhichAnObjectExceedsTheKeyLimitChangesNothing() {
    String text =
        Samples.numbered(6_000, "{\"m\":{\"u#\":{\"n\":#,\"k#\":true}}}")
            + "{\"m\":{\"u1\":{\"n\":\"x\"}}}";
    Result result = checkAllWaysAgree(new RandomData(1), text.getBytes(UTF_8), Input.builder());
    assertEquals(
        "dynamic-keys m @1,2,3,4,5; dynamic-keys m.* @1,2,3,4,5; union m.*.* @1,2,3,4,5",
        Samples.findings(result));
  }

  static Result checkAllWaysAgree(RandomData data, byte[] text, Input.Builder builder) {
    builder.bytes(data.pick(List.of("a.json", "a.jsonl")), text);
    if (data.random().nextInt(4) == 0) {
      builder.bytes("b.json", text);
    }
    Input input = builder.build();
    Result whole = scan(input, 2 * text.length + 64, /* byteScanner= */ false, 1);
    assertEquals(whole, scan(input, 2 * text.length + 64, /* byteScanner= */ true, 1));
    assertEquals(
        whole,
        scan(
            input,
            1 + data.random().nextInt(100),
            /* byteScanner= */ true,
            text.length > 1_000 ? 3 : 1));
    assertEquals(
        whole, scan(input, 1 + data.random().nextInt(2_000), data.random().nextBoolean(), 1));
    return whole;
  }

  private static Result scan(Input input, int chunkBytes, boolean byteScanner, int threads) {
    try (Workers workers = new Workers(threads);
        Scan scan =
            new Scan(
                Feed.of(input), ScanOptions.DEFAULT.withChunks(chunkBytes, byteScanner), workers)) {
      return new Judge(
              Typing.DEFAULT,
              CoreRules.all(OptionalDouble.of(0.2)),
              Allowance.NONE,
              RejectLimit.NONE,
              Caller.JAVA)
          .judge(scan.finish());
    }
  }
}
