package dev.joist.inference.rule;

import dev.joist.core.tape.TimeSpellings;
import dev.joist.core.text.Option;
import dev.joist.core.text.Quoting;
import dev.joist.inference.FieldPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Options and recipe steps as a fix spells them, so that they work when pasted. */
public final class Advice {
  /** The words that an expression does not take for a key, unless they are quoted. */
  public static final Set<String> KEYWORDS =
      Set.of(
          "and", "or", "not", "is", "in", "case", "when", "then", "else", "end", "null", "true",
          "false");

  private Advice() {}

  /** Returns the option that declares a field. */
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

  /** Returns a step, set off from the sentence around it. */
  public static String step(String step) {
    return "the recipe step `" + step + "`";
  }

  /** Returns the step that replaces a field by an expression, in which {@code %s} stands for it. */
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

  /** Returns the steps that read a field in any of some {@link TimeSpellings}. */
  public static String parseTimes(FieldPath path, long spellings) {
    List<String> steps = new ArrayList<>();
    for (String pattern : TimeSpellings.patterns(spellings)) {
      String time = "parse_timestamp(%s, '" + pattern.replace("'", "''") + "')";
      steps.add(set(path, pattern.contains("m") ? time : "to_date(" + time + ")"));
    }
    // Two are left only where no day was over 12.
    return steps.size() == 1
        ? steps.get(0)
        : steps.get(0) + " if the month comes first, or else " + steps.get(1);
  }
}
