package dev.joist.recipe.internal.expression;

import dev.joist.core.text.Names;
import dev.joist.recipe.internal.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * The functions that recipe expressions can call, by name. To add a function, add one entry to the
 * map.
 */
public final class Functions {
  private static final Map<String, Function<Call, Expression>> ALL =
      Map.ofEntries(
          Map.entry("array_sum", ListFunctions::sum),
          Map.entry("array_min", call -> ListFunctions.extreme(call, -1)),
          Map.entry("array_max", call -> ListFunctions.extreme(call, 1)),
          Map.entry("array_join", ListFunctions::join),
          Map.entry("array_length", ListFunctions::length),
          Map.entry("count_values", ListFunctions::countValues),
          Map.entry("element_at", ListFunctions::elementAt),
          Map.entry("coalesce", ScalarFunctions::coalesce),
          Map.entry("nullif", ScalarFunctions::nullIf),
          Map.entry("source_file", call -> (row, context) -> new Value.Text(context.sourceFile())),
          Map.entry("source_line", ScalarFunctions::sourceLine),
          Map.entry("load_time", call -> TimeFunctions::loadTime),
          Map.entry("lookup", ScalarFunctions::lookup),
          Map.entry("round", ScalarFunctions::round),
          Map.entry("abs", ScalarFunctions::abs),
          Map.entry(
              "lower", call -> TextFunctions.onText(call, text -> text.toLowerCase(Locale.ROOT))),
          Map.entry(
              "upper", call -> TextFunctions.onText(call, text -> text.toUpperCase(Locale.ROOT))),
          Map.entry("trim", call -> TextFunctions.onText(call, String::strip)),
          Map.entry("split", TextFunctions::split),
          Map.entry("substring", TextFunctions::substring),
          Map.entry("replace", TextFunctions::replace),
          Map.entry("sha256", TextFunctions::sha256),
          Map.entry("from_days", TimeFunctions::fromDays),
          Map.entry("from_seconds", call -> TimeFunctions.fromEpoch(call, 9)),
          Map.entry("from_millis", call -> TimeFunctions.fromEpoch(call, 6)),
          Map.entry("from_micros", call -> TimeFunctions.fromEpoch(call, 3)),
          Map.entry("from_nanos", call -> TimeFunctions.fromEpoch(call, 0)),
          Map.entry("parse_timestamp", TimeFunctions::parse),
          Map.entry("to_date", TimeFunctions::toDate));

  private Functions() {}

  /**
   * Parses a call's arguments and closing parenthesis. The caller has already consumed the
   * function's name, at offset {@code start}, and the opening parenthesis.
   */
  public static Expression parseCall(String typed, int start, ExpressionParser parser) {
    String name = typed.toLowerCase(Locale.ROOT);
    Function<Call, Expression> function = ALL.get(name);
    if (function == null) {
      throw parser
          .cursor()
          .fault(start, Names.unknown("function", typed, List.copyOf(new TreeSet<>(ALL.keySet()))));
    }
    Expression call = function.apply(new Call(name, parser));
    if (!parser.cursor().take(")")) {
      throw parser
          .cursor()
          .fault(
              parser.cursor().position(),
              "expected ')' here, after the last argument that " + name + " takes");
    }
    return call;
  }
}
