package dev.joist.cli.options;

import dev.joist.inference.FieldPath;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.recipe.Recipe;
import dev.joist.validator.Contract;
import dev.joist.validator.Profile;
import dev.joist.validator.Validator;
import java.io.InputStream;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The options that bear on the verdict, which every command that gives one takes. */
public final class CheckOptions {
  private static final String STANDARD_INPUT = "-";

  private static final String USUAL_MAX_REJECTS = "5%";

  private CheckOptions() {}

  /** Returns these options and some more. */
  public static Set<Flag> and(Flag... more) {
    Set<Flag> flags = EnumSet.range(Flag.INCLUDE, Flag.THREADS);
    flags.addAll(List.of(more));
    return flags;
  }

  /** Returns the options that say how to read and report, and some more. */
  public static Set<Flag> readingAnd(Flag... more) {
    Set<Flag> flags = EnumSet.range(Flag.INCLUDE, Flag.RELAXED_SYNTAX);
    flags.addAll(EnumSet.range(Flag.CONFIG, Flag.THREADS));
    flags.addAll(List.of(more));
    return flags;
  }

  public static Optional<Recipe> recipe(Arguments arguments) {
    return arguments
        .one(Flag.RECIPE)
        .map(setting -> setting.read(name -> Recipe.read(setting.path())));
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
    arguments.read(Flag.INCLUDE, input::include);
    arguments.read(Flag.RECORDS, path -> input.records(FieldPath.parse(path)));
    return input.relaxedSyntax(arguments.has(Flag.RELAXED_SYNTAX)).build();
  }

  public static boolean readsStandardInput(Arguments arguments) {
    return arguments.operands().contains(STANDARD_INPUT);
  }

  public static Optional<Contract> contract(Arguments arguments) {
    return arguments
        .one(Flag.SCHEMA)
        .map(setting -> setting.read(name -> Contract.read(setting.path())));
  }

  /** Returns the validator's settings, but for the contract. */
  public static Validator.Builder validator(Arguments arguments) {
    Validator.Builder validator =
        Validator.builder()
            .profile(arguments.choice(Flag.PROFILE, Profile.STRICT))
            .dates(!arguments.has(Flag.NO_DATES));
    arguments.read(Flag.ALLOW, allowance -> allow(validator, allowance));
    arguments.read(Flag.TYPE, declaration -> declare(validator, declaration));
    arguments.read(Flag.PARTITION_BY, validator::partitionBy);
    arguments.read(Flag.PRIMARY_KEY, field -> validator.primaryKey(FieldPath.parse(field)));
    arguments.read(
        Flag.MAX_NULL_DENSITY, share -> validator.maxNullDensity(Double.parseDouble(share)));
    arguments.read(Flag.THREADS, count -> validator.threads(Integer.parseInt(count)));
    if (arguments.has(Flag.REJECTS)) {
      setAside(validator, USUAL_MAX_REJECTS);
      arguments.read(Flag.MAX_REJECTS, limit -> setAside(validator, limit));
    } else if (arguments
        .one(Flag.MAX_REJECTS)
        .filter(setting -> setting.origin().isEmpty())
        .isPresent()) {
      throw new JoistException("--max-rejects needs --rejects FILE");
    }
    return validator;
  }

  private static Validator.Builder allow(Validator.Builder validator, String allowance) {
    String[] ruleAndPath = allowance.split(":", 2);
    if (ruleAndPath.length == 2 && ruleAndPath[1].isEmpty()) {
      throw new JoistException("--allow " + allowance + " has no path after its colon");
    }
    return validator.allow(
        ruleAndPath[0], ruleAndPath.length == 1 ? FieldPath.ROOT : FieldPath.parse(ruleAndPath[1]));
  }

  private static Validator.Builder declare(Validator.Builder validator, String declaration) {
    // A quoted key can hold an equals sign, but a type cannot.
    int equals = declaration.lastIndexOf('=');
    if (equals < 1) {
      throw new JoistException("--type takes PATH=TYPE, such as price=decimal(10,2)");
    }
    return validator.type(
        FieldPath.parse(declaration.substring(0, equals)), declaration.substring(equals + 1));
  }

  private static Validator.Builder setAside(Validator.Builder validator, String limit) {
    return limit.endsWith("%")
        ? validator.setAsideAtMostPercent(
            Double.parseDouble(limit.substring(0, limit.length() - 1)))
        : validator.setAsideAtMost(Long.parseLong(limit));
  }
}
