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
 * Formats the options and recipe steps that a finding's fix recommends, so that they work when
 * pasted.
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

  /** Returns the option that allows a rule at a path, or everywhere for the root. */
  public static String allow(String rule, FieldPath path) {
    return path.isRoot()
        ? Option.ALLOW.toPaste(rule)
        : Option.either(
            "--allow " + Quoting.shell(rule + ":" + path),
            "Validator.Builder.allow(\"" + rule + "\", " + Option.pathInJava(path) + ")");
  }

  /** Returns the phrase that quotes a recipe step inside a sentence. */
  public static String step(String step) {
    return "the recipe step `" + step + "`";
  }

  /**
   * Returns the phrase for a {@code set} step that replaces a field by an expression. In the
   * expression, {@code %s} stands for the field.
   */
  public static String set(FieldPath path, String expression) {
    String name = path.toString();
    return step(
        "set "
            + name
            + " = "
            + expression.replace(
                "%s",
                KEYWORDS.contains(name.toLowerCase(Locale.ROOT)) ? Quoting.json(name) : name));
  }

  /**
   * Returns the phrase for the recipe step that parses a field's strings as dates or times. {@code
   * spellings} is the set of {@link TimeSpellings} that fit all the strings.
   */
  public static String parseTimes(FieldPath path, long spellings) {
    List<String> steps = new ArrayList<>();
    for (String pattern : TimeSpellings.patterns(spellings)) {
      String time = "parse_timestamp(%s, '" + pattern.replace("'", "''") + "')";
      steps.add(set(path, pattern.contains("m") ? time : "to_date(" + time + ")"));
    }
    // Two patterns remain only if no day was over 12, so that day and month cannot be told apart.
    return steps.size() == 1
        ? steps.get(0)
        : steps.get(0) + " if the month comes first, or else " + steps.get(1);
  }
}
