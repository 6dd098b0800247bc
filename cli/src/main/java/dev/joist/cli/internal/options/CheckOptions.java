package dev.joist.cli.internal.options;

import dev.joist.converter.Codec;
import dev.joist.converter.Converter;
import dev.joist.inference.Caller;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.recipe.Recipe;
import dev.joist.validator.Contract;
import dev.joist.validator.Profile;
import dev.joist.validator.Validator;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The options that decide whether an input passes, and their translation into library settings.
 * Every command that checks input shares them.
 */
public final class CheckOptions {
  private static final String STANDARD_INPUT = "-";
  private static final Pattern HADOOP_TEMPORARY = Pattern.compile("(^|/)_temporary/?$");

  private static final Set<Flag> READING =
      Set.of(
          Flag.INCLUDE,
          Flag.EXCLUDE,
          Flag.FROM_REJECTS,
          Flag.NO_SIGN_REQUEST,
          Flag.RECORDS,
          Flag.RECORDS_KEY,
          Flag.PATH_FIELDS,
          Flag.RELAXED_SYNTAX,
          Flag.CONFIG,
          Flag.DATASET,
          Flag.REPORT,
          Flag.VERBOSE,
          Flag.QUIET,
          Flag.SHOW_VALUES,
          Flag.THREADS);
  private static final Set<Flag> JUDGING =
      Set.of(
          Flag.PROFILE,
          Flag.ALLOW,
          Flag.MAX_NULL_DENSITY,
          Flag.NO_DATES,
          Flag.NORMALIZE_TIMES,
          Flag.SCHEMA,
          Flag.TYPE,
          Flag.RESCUE,
          Flag.REJECTS,
          Flag.MAX_REJECTS,
          Flag.RECIPE,
          Flag.STEP,
          Flag.UNIQUE,
          Flag.REFERENCES,
          Flag.ASSERT,
          Flag.MIN_ROWS,
          Flag.MAX_AGE,
          Flag.FAIL_ON_WARNINGS,
          Flag.SPLIT_BY,
          Flag.PARTITION_BY,
          Flag.PRIMARY_KEY,
          Flag.PARENT_KEY,
          Flag.ORDER_BY,
          Flag.DELETE_WHEN);

  private CheckOptions() {}

  /** Returns all the options for reading, checking and reporting, plus a command's own options. */
  public static Set<Flag> and(Flag... more) {
    Set<Flag> flags = readingAnd(more);
    flags.addAll(JUDGING);
    return flags;
  }

  /** Returns only the options for reading and reporting, plus a command's own options. */
  public static Set<Flag> readingAnd(Flag... more) {
    Set<Flag> flags = EnumSet.copyOf(READING);
    flags.addAll(List.of(more));
    return flags;
  }

  /**
   * Returns the recipes of {@code --recipe}, and then those that the steps of the config file and
   * of the command line make.
   */
  public static List<Recipe> recipes(Arguments arguments) {
    List<Recipe> recipes = new ArrayList<>();
    arguments
        .all(Flag.RECIPE)
        .forEach(setting -> recipes.add(setting.read(name -> Recipe.read(setting.path()))));
    Map<Path, List<Setting>> byDirectory =
        arguments.all(Flag.STEP).stream()
            .collect(
                Collectors.groupingBy(Setting::directory, LinkedHashMap::new, Collectors.toList()));
    byDirectory.forEach((directory, steps) -> recipes.add(recipeOf(steps, directory)));
    return recipes;
  }

  public static Input input(Arguments arguments, InputStream standardInput) {
    if (arguments.operands().isEmpty()) {
      throw new JoistException(
          "name an input: a file, a directory, a glob, or - for standard input"
              + (arguments.dataSetNames().isEmpty()
                  ? ""
                  : "; or a data set, with " + Flag.DATASET + " NAME"));
    }
    checkHasNoUnfinishedWork(arguments.operands());
    Input.Builder input = Input.builder().relativeTo(arguments.directory());
    for (String operand : arguments.operands()) {
      if (operand.equals(STANDARD_INPUT)) {
        input.stream("<stdin>", standardInput);
      } else {
        input.glob(operand);
      }
    }
    arguments.read(Flag.INCLUDE, input::include);
    for (Setting glob : arguments.all(Flag.EXCLUDE)) {
      input.exclude(glob.text());
      // A path in the config file starts in that file's directory.
      if (!glob.directory().equals(arguments.directory()) && glob.text().matches("[^*/]+/.+")) {
        input.exclude(glob.address());
      }
    }
    arguments.read(Flag.RECORDS, path -> input.records(FieldPath.parse(path)));
    arguments.read(Flag.RECORDS_KEY, input::recordsKey);
    return input
        .anonymous(arguments.has(Flag.NO_SIGN_REQUEST))
        .fromRejects(arguments.has(Flag.FROM_REJECTS))
        .pathFields(arguments.has(Flag.PATH_FIELDS))
        .relaxedSyntax(arguments.has(Flag.RELAXED_SYNTAX))
        .build();
  }

  public static boolean readsStandardInput(Arguments arguments) {
    return arguments.operands().contains(STANDARD_INPUT);
  }

  /** Returns {@code --schema} if it names a contract for each part of a split input. */
  public static Optional<Setting> contractsOfParts(Arguments arguments) {
    return arguments
        .one(Flag.SCHEMA)
        .filter(file -> arguments.has(Flag.SPLIT_BY) && file.text().contains(Setting.PART));
  }

  /** Returns the contract of all rows, if there is one. */
  public static Optional<Contract> contract(Arguments arguments) {
    return arguments
        .one(Flag.SCHEMA)
        .filter(file -> contractsOfParts(arguments).isEmpty())
        .map(setting -> setting.read(name -> Contract.read(setting.path())));
  }

  /**
   * Returns a validator builder set up from the options. The caller must still add the contract,
   * which is the JSON Schema that {@code --schema} names.
   */
  public static Validator.Builder validator(Arguments arguments) {
    Validator.Builder validator =
        Validator.builder()
            .caller(Caller.COMMAND)
            .profile(arguments.choice(Flag.PROFILE, Profile.STRICT))
            .failOnWarnings(arguments.has(Flag.FAIL_ON_WARNINGS))
            .dates(!arguments.has(Flag.NO_DATES))
            .normalizeTimes(arguments.has(Flag.NORMALIZE_TIMES));
    arguments.read(Flag.ALLOW, allowance -> allow(validator, allowance));
    arguments.read(Flag.TYPE, declaration -> declare(validator, declaration));

    arguments.read(Flag.RESCUE, validator::rescue);
    arguments.read(
        Flag.MAX_NULL_DENSITY, share -> validator.maxNullDensity(Double.parseDouble(share)));
    arguments.read(Flag.THREADS, count -> validator.threads(Integer.parseInt(count)));
    return validator;
  }

  /**
   * Returns a converter builder set up from the options. The caller must still add the validator,
   * the recipes, the references and the {@code --rejects} file.
   */
  public static Converter.Builder converter(Arguments arguments) {
    Converter.Builder converter = Converter.builder().overwrite(arguments.has(Flag.OVERWRITE));
    if (arguments.has(Flag.COMPRESSION)) {
      converter.compression(arguments.choice(Flag.COMPRESSION, Codec.SNAPPY));
    }
    arguments.read(Flag.PARTITION_BY, converter::partitionBy);
    arguments.read(Flag.PRIMARY_KEY, field -> converter.primaryKey(FieldPath.parse(field)));
    arguments.read(Flag.PARENT_KEY, field -> converter.parentKey(FieldPath.parse(field)));
    arguments.read(Flag.ORDER_BY, order -> orderBy(converter, order));
    arguments.read(Flag.DELETE_WHEN, converter::deleteWhen);
    RuleOptions.addTo(converter, arguments);
    // A limit on rejected records is an error without --rejects. Raise that error only if the user
    // typed --max-rejects, and ignore a limit that is just a default from the config file.
    if (arguments.has(Flag.REJECTS) || arguments.isTyped(Flag.MAX_REJECTS)) {
      arguments.read(
          Flag.MAX_REJECTS,
          limit ->
              limit.endsWith("%")
                  ? converter.maxRejectsPercent(
                      Double.parseDouble(limit.substring(0, limit.length() - 1)))
                  : converter.maxRejects(Long.parseLong(limit)));
    }
    return converter;
  }

  /**
   * Throws if a shell wildcard seems to have matched Hadoop's {@code _temporary} directory, which
   * holds duplicate and half-written files. A wildcard is assumed when that directory is one of
   * several inputs.
   */
  private static void checkHasNoUnfinishedWork(List<String> inputs) {
    for (String input : inputs) {
      if (inputs.size() > 1 && HADOOP_TEMPORARY.matcher(input).find()) {
        throw new JoistException(
            input
                + " holds a job's unfinished files, and was likely named by a shell's *; put the glob in quotes, and Joist passes over it");
      }
    }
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
    // Split PATH=TYPE at the last equals sign. A quoted field name in PATH may contain an equals
    // sign, but TYPE cannot.
    int equals = declaration.lastIndexOf('=');
    if (equals < 1) {
      throw new JoistException("--type takes PATH=TYPE, such as price=decimal(10,2)");
    }
    return validator.type(
        FieldPath.parse(declaration.substring(0, equals)), declaration.substring(equals + 1));
  }

  /** Returns one recipe, so that a step can use the lookup table of an earlier one. */
  private static Recipe recipeOf(List<Setting> steps, Path directory) {
    List<String> texts = steps.stream().map(Setting::text).toList();
    try {
      return Recipe.ofSteps(texts, directory);
    } catch (JoistException e) {
      // Find the first step that is wrong, to give its line in the config file.
      for (int count = 1; count <= steps.size(); count++) {
        List<String> soFar = texts.subList(0, count);
        steps
            .get(count - 1)
            .read(
                step ->
                    step.strip().startsWith("lookup") ? step : Recipe.ofSteps(soFar, directory));
      }
      throw e;
    }
  }

  private static Converter.Builder orderBy(Converter.Builder converter, String order) {
    FieldPath field = FieldPath.parse(order.replaceFirst("(?i):(asc|desc)$", ""));
    return order.toLowerCase(Locale.ROOT).endsWith(":desc")
        ? converter.orderByDescending(field)
        : converter.orderBy(field);
  }
}
