package dev.joist.cli.options;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Progress;
import dev.joist.validator.Profile;
import dev.joist.validator.Validator;
import java.io.InputStream;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The options that bear on the verdict, which every command that gives one takes. */
public final class CheckOptions {
  private static final String STANDARD_INPUT = "-";

  private CheckOptions() {}

  /** Returns these options and some more. */
  public static Set<Flag> and(Flag... more) {
    Set<Flag> flags = EnumSet.range(Flag.INCLUDE, Flag.THREADS);
    flags.addAll(List.of(more));
    return flags;
  }

  public static Input input(Arguments arguments, InputStream standardInput) {
    if (arguments.operands().isEmpty()) {
      throw new JoistException(
          "name an input: a file, a directory, a glob, or - for standard input");
    }
    Input.Builder input = Input.builder().relativeTo(arguments.directory());
    for (String operand : arguments.operands()) {
      if (operand.equals(STANDARD_INPUT)) {
        input.stream("<stdin>", standardInput);
      } else {
        input.glob(operand);
      }
    }
    arguments.values(Flag.INCLUDE).forEach(input::include);
    arguments.value(Flag.RECORDS).map(FieldPath::parse).ifPresent(input::records);
    return input.relaxedSyntax(arguments.has(Flag.RELAXED_SYNTAX)).build();
  }

  public static Validator validator(Arguments arguments, Progress progress) {
    Validator.Builder validator =
        Validator.builder()
            .profile(arguments.choice(Flag.PROFILE, Profile.STRICT))
            .dates(!arguments.has(Flag.NO_DATES))
            .progress(progress);
    for (String allowance : arguments.values(Flag.ALLOW)) {
      String[] ruleAndPath = allowance.split(":", 2);
      if (ruleAndPath.length == 2 && ruleAndPath[1].isEmpty()) {
        throw new JoistException("--allow " + allowance + " has no path after its colon");
      }
      validator.allow(
          ruleAndPath[0],
          ruleAndPath.length == 1 ? FieldPath.ROOT : FieldPath.parse(ruleAndPath[1]));
    }
    arguments
        .number(Flag.MAX_NULL_DENSITY, Double::parseDouble)
        .ifPresent(validator::maxNullDensity);
    arguments.number(Flag.THREADS, Integer::parseInt).ifPresent(validator::threads);
    return validator.build();
  }
}
