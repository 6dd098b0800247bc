package dev.joist.inference.rule;

import dev.joist.core.tape.TimeSpellings;
import dev.joist.core.text.Option;
import dev.joist.core.text.Quoting;
import dev.joist.inference.FieldPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Formats the options and recipe steps that error messages recommend, so that a user can paste them
 * unchanged. A recipe is a script that transforms records, one step after another.
 */
public final class Advice {
  /** The reserved words of recipe expressions. A key with such a name must be quoted. */
  public static final Set<String> KEYWORDS =
      Set.of(
          "and", "or", "not", "is", "in", "case", "when", "then", "else", "end", "null", "true",
          "false");

  private Advice() {}

  /** Returns the option that declares a field's type, such as {@code --type price=double}. */
  public static String type(FieldPath path, Object type) {
    return Option.either(
        "--type " + Quoting.shell(path + "=" + type),
        "Validator.Builder.type(" + Option.pathInJava(path) + ", \"" + type + "\")");
  }

  /**
   * Returns the option that allows a rule at a path, making its errors there warnings. For the root
   * path, the option allows the rule everywhere.
   */
  public static String allow(String rule, FieldPath path) {
    return path.isRoot()
        ? Option.ALLOW.toPaste(rule)
        : Option.either(
            "--allow " + Quoting.shell(rule + ":" + path),
            "Validator.Builder.allow(\"" + rule + "\", " + Option.pathInJava(path) + ")");
  }

  /**
   * Returns a recipe step for use in a sentence: {@code --step 'untag mongo'} for the command, and
   * "the recipe step `untag mongo`" for Java.
   */
  public static String step(String step) {
    return Option.either("--step " + Quoting.shell(step), "the recipe step `" + step + "`");
  }

  /**
   * Returns advice to overwrite a field with an expression, such as "the recipe step `set a =
   * lower(a)`". In {@code expression}, {@code %s} stands for the field.
   */
  public static String set(FieldPath path, String expression) {
    return step(assignment(path, expression));
  }

  private static String assignment(FieldPath path, String expression) {
    String name = path.toString();
    return "set "
        + name
        + " = "
        + expression.replace(
            "%s", KEYWORDS.contains(name.toLowerCase(Locale.ROOT)) ? Quoting.json(name) : name);
  }

  /**
   * Returns advice to parse a field's strings as dates or times, with the recipe step to use.
   * {@code spellings} is a bit set of the date and time formats ({@link TimeSpellings}) that fit
   * all the strings.
   */
  public static String parseTimes(FieldPath path, long spellings) {
    List<String> steps = stepsThatParseTimes(path, spellings);
    return steps.size() == 1
        ? step(steps.get(0))
        : step(steps.get(0)) + " if the month comes first, or else " + step(steps.get(1));
  }

  /**
   * Returns the recipe step for each of some spellings of times. There are two if the order of day
   * and month is ambiguous, because no day was over 12: 03/04/2026 can be March 4 or April 3. The
   * one with the month first then comes first.
   */
  public static List<String> stepsThatParseTimes(FieldPath path, long spellings) {
    List<String> steps = new ArrayList<>();
    for (String pattern : TimeSpellings.patterns(spellings)) {
      String time = "parse_timestamp(%s, '" + pattern.replace("'", "''") + "')";
      steps.add(assignment(path, pattern.contains("m") ? time : "to_date(" + time + ")"));
    }
    return steps;
  }
}
