package dev.joist.converter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.testing.Samples;
import dev.joist.validator.Contract;
import dev.joist.validator.Profile;
import dev.joist.validator.Rules;
import dev.joist.validator.Validator;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The examples that the reference and {@code joist explain} show are true. */
class RuleExamplesTest {
  private static final Pattern REPEATED =
      Pattern.compile("(?m)^(.*?) +\\(([\\d,]+) such lines\\)$");

  static List<RuleDoc> rules() {
    // Other modules test the rules whose examples need a recipe, are contracts, or are table loads.
    return Rules.all().stream()
        .filter(rule -> !rule.example().options().matches("--recipe.*|--schema|joist load"))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("rules")
  void aRulesBadExampleBreaksOnlyThatRuleAndItsGoodExampleBreaksNone(RuleDoc rule) {
    Converter converter = converter(rule, validator(rule));
    assertEquals(
        List.of(rule.name()),
        converter.validate(input(rule.example().bad())).findings().stream()
            .map(Finding::rule)
            .toList());
    assertEquals(List.of(), converter.validate(input(rule.example().good())).findings());
  }

  @ParameterizedTest
  @MethodSource("rules")
  void aRuleCanBeAllowedExactlyWhenItsDocSaysSo(RuleDoc rule) {
    if (rule.canBeAllowed()) {
      assertTrue(
          converter(rule, validator(rule).allow(rule.name()))
              .validate(input(rule.example().bad()))
              .ok());
    } else if (rule.is(RuleDoc.Tag.WARNING)) {
      assertTrue(converter(rule, validator(rule)).validate(input(rule.example().bad())).ok());
    } else {
      assertThrows(JoistException.class, () -> validator(rule).allow(rule.name()));
      assertFalse(
          converter(rule, validator(rule).profile(Profile.LENIENT))
              .validate(input(rule.example().bad()))
              .ok());
    }
  }

  private static Validator.Builder validator(RuleDoc rule) {
    List<String> options = List.of(rule.example().options().split(" ", -1));
    Validator.Builder validator =
        Validator.builder().profile(options.contains("drill") ? Profile.DRILL : Profile.STRICT);

    return options.contains("--schema")
        ? validator.contract(Contract.read(Path.of("..", options.get(1))))
        : validator;
  }

  private static Converter converter(RuleDoc rule, Validator.Builder validator) {
    Converter.Builder converter = Converter.builder().validator(validator.build());
    String[] options = rule.example().options().split(" ", -1);
    switch (options[0]) {
      case "--partition-by" -> converter.partitionBy(options[1]);
      case "--split-by" -> converter.splitBy(FieldPath.parse(options[1]));
      case "--unique" -> converter.unique(FieldPath.parse(options[1]));
      case "--assert" -> converter.assertion(options[1].replace("'", ""));
      case "--min-rows" -> converter.minRows(Long.parseLong(options[1]));
      case "--max-age" -> converter.maxAge(FieldPath.parse("at"), Duration.ofDays(7));
      case "--references" ->
          converter.references(
              FieldPath.parse("customer_id"),
              DataSet.of(
                  "customers",
                  Input.of(Path.of("../samples/shop/data/customers")),
                  Converter.strict()),
              FieldPath.parse("id"));
      default -> {}
    }
    return converter.build();
  }

  private static Input input(String example) {
    String expanded =
        REPEATED
            .matcher(example)
            .replaceAll(
                line ->
                    Matcher.quoteReplacement(
                        Samples.numbered(
                            Integer.parseInt(line.group(2).replace(",", "")), line.group(1))));
    Input.Builder input = Input.builder();
    for (String file : expanded.split("\\(next file\\)", -1)) {
      input.bytes("example.json", file.getBytes(UTF_8));
    }
    return input.build();
  }
}
