package dev.joist.validator;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.joist.core.tape.Limits;
import dev.joist.core.tape.Utf8;
import dev.joist.core.text.Option;
import dev.joist.inference.Caller;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Progress;
import dev.joist.inference.Result;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.rule.Union;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.TypeNames;
import dev.joist.inference.typing.Typing;
import dev.joist.validator.check.Check;
import dev.joist.validator.check.RecordChecker;
import dev.joist.validator.check.ValidatorSettings;
import dev.joist.validator.internal.contract.DeclaredTypes;
import dev.joist.validator.internal.rules.Allowances;
import dev.joist.validator.output.Target;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Checks every record of a JSON input, and returns the input's schema and the findings: the errors
 * and warnings for the rules that it breaks. The records can also be checked against a {@link
 * Contract}, a JSON Schema that fixes the columns.
 *
 * <p>A validator is immutable, and safe to share between threads. It is serializable, for sending
 * to other machines that run the same release. Each run starts its own worker threads and ends them
 * before it returns. Interrupting the calling thread ends the run with a {@link
 * java.util.concurrent.CancellationException}.
 *
 * @serial exclude
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc accepts @serial on a class too.
public final class Validator implements Serializable {
  private static final long serialVersionUID = 1L;

  static {
    ValidatorSettings.ACCESS.grant(validator -> validator.settings, Validator::new);
  }

  private final ValidatorSettings settings;
  private final transient Check check;
  private final transient Queue<RecordChecker> spareCheckers = new ConcurrentLinkedQueue<>();

  private Validator(ValidatorSettings settings) {
    this.settings = settings;
    check = settings.checkFor(Target.ANY);
  }

  /** Returns a validator that applies {@link Profile#STRICT} and uses every processor core. */
  public static Validator strict() {
    return builder().build();
  }

  /** Returns a builder that starts with the settings of {@link #strict}. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Reads all the input, and returns the findings and the schema.
   *
   * @throws JoistException if the input cannot be read
   */
  @CheckReturnValue
  public Result validate(Input input) {
    return check.verdict(check.scanAll(Feed.of(input)));
  }

  /**
   * Returns the fields and the schema that follow from the contract and the declared types, without
   * reading any input.
   *
   * @throws JoistException if the type of some field could only be inferred from data
   */
  @CheckReturnValue
  public Result describe() {
    return check.describe();
  }

  /**
   * Checks one record, given as UTF-8, and returns its findings. The list is empty if the record
   * conforms. Rules that can only be judged over a whole input are skipped. A field that the
   * contract does not list is an error, even if the {@code unknown-field} rule is allowed.
   *
   * @throws JoistException if this validator has no contract. Also thrown if the contract has a
   *     keyword with no effect, such as a misspelled one, unless the {@code unused-keyword} rule is
   *     allowed.
   */
  @CheckReturnValue
  public List<Finding> check(byte[] record) {
    RecordChecker spare = spareCheckers.poll();
    RecordChecker checker = spare != null ? spare : RecordChecker.forSingleRecords(check);
    List<Finding> findings = checker.checkAlone(record);
    spareCheckers.add(checker);
    return findings;
  }

  /** Like {@link #check(byte[])}, for a record given as text. */
  @CheckReturnValue
  public List<Finding> check(String record) {
    return check(Utf8.encode(record));
  }

  private Object readResolve() {
    return new Validator(settings);
  }

  /**
   * Gathers the settings of a validator. A setting that cannot work throws {@link JoistException}.
   */
  public static final class Builder {
    private static final int MOST_THREADS = 1_024;

    private final Map<String, List<FieldPath>> allowed = new HashMap<>();
    private Profile profile = Profile.STRICT;
    private final Map<FieldPath, Declared> types = new LinkedHashMap<>();
    private @Nullable Double maxNullDensity;

    private @Nullable Contract contract;
    private @Nullable String rescue;

    private boolean dates = true;
    private boolean normalizeTimes;
    private boolean failOnWarnings;
    private int threads = Runtime.getRuntime().availableProcessors();
    private Progress progress = Progress.NONE;
    private Caller caller = Caller.JAVA;

    private Builder() {}

    /** Chooses which rules run and which are allowed. The default is {@link Profile#STRICT}. */
    public Builder profile(Profile profile) {
      this.profile = profile;
      return this;
    }

    /**
     * Makes breaking this rule a warning instead of an error. Fields that break the rule are still
     * stored, and lose no values.
     */
    public Builder allow(String rule) {
      return allow(rule, FieldPath.ROOT);
    }

    /** Turns a rule's findings into warnings at one path and at every path below it. */
    public Builder allow(String rule, FieldPath path) {
      RuleDoc doc = Rules.named(rule);
      if (!doc.canBeAllowed() && !doc.is(RuleDoc.Tag.WARNING)) {
        throw new JoistException(rule + " can never be allowed; " + doc.remedy());
      }
      if (!path.isRoot() && path.steps().get(0) == FieldPath.Each.MAP_VALUE) {
        throw new JoistException(
            "a record is no map, so " + path + " names nothing; for any depth there is **");
      }
      allowed.computeIfAbsent(rule, name -> new ArrayList<>()).add(path);
      return this;
    }

    /**
     * Sets whether a warning fails the run. Each is then reported as an error, and nothing is
     * written.
     */
    public Builder failOnWarnings(boolean failOnWarnings) {
      this.failOnWarnings = failOnWarnings;
      return this;
    }

    /** Sets the largest share of a field's values that may be null, from 0 to 1; by default 0.9. */
    public Builder maxNullDensity(double share) {
      if (!(share >= 0 && share <= 1)) {
        throw new JoistException(
            Option.MAX_NULL_DENSITY + " takes a share from 0 to 1, such as 0.9");
      }
      maxNullDensity = share;
      return this;
    }

    /**
     * Sets a contract (a JSON Schema), which then decides the columns, their order and their types.
     */
    public Builder contract(Contract contract) {
      this.contract = contract;
      return this;
    }

    /**
     * Declares the type of a field, so that it is not inferred. A path with the wildcard {@code **}
     * declares the type of every matching field. A declared field may be null or absent.
     *
     * @param type the name of a scalar type, {@code decimal(p,s)}, {@code json}, {@code map} or
     *     {@code rounded-double}
     */
    public Builder type(FieldPath path, String type) {
      if (path.isRoot()
          || path.steps().get(0) == FieldPath.Each.MAP_VALUE
          || path.steps().size() > Limits.DEPTH) {
        throw new JoistException("a type is declared for a field, at most 64 levels down");
      }
      types.put(path, TypeNames.parse(type).and(Declared.Flag.REQUESTED));
      return this;
    }

    /**
     * Adds a {@code json} column with this name for the values that do not fit the schema, so that
     * the schema stays fixed and nothing is lost. A value does not fit if its field is unknown, or
     * if it is not of its declared type. The column holds such values by JSON Pointer, as in <code>
     * {"/price": "n/a"}</code>. They are then reported as warnings, not errors.
     */
    public Builder rescue(String column) {
      rescue = column;
      return this;
    }

    /** Sets whether strings may be inferred as dates and timestamps. The default is true. */
    public Builder dates(boolean dates) {
      this.dates = dates;
      return this;
    }

    /**
     * Sets whether times may lose detail to fit a timestamp column. If true, a time with an offset
     * is stored as its UTC instant, and fractional digits that the column's type cannot hold are
     * cut off.
     */
    public Builder normalizeTimes(boolean normalizeTimes) {
      this.normalizeTimes = normalizeTimes;
      return this;
    }

    /**
     * Sets the number of worker threads, from 1 to 1,024. The result does not depend on it. With 1,
     * all work runs on the calling thread.
     */
    public Builder threads(int threads) {
      if (threads < 1 || threads > MOST_THREADS) {
        throw new JoistException(Option.THREADS + " takes a number from 1 to " + MOST_THREADS);
      }
      this.threads = threads;
      return this;
    }

    /** Sets the listener that is told how much of the input has been read. */
    public Builder progress(Progress progress) {
      this.progress = progress;
      return this;
    }

    /**
     * Sets how the messages in a result refer to an option: as a builder method, which is the
     * default, or as a command-line flag.
     */
    public Builder caller(Caller caller) {
      this.caller = caller;
      return this;
    }

    /** Returns the validator. */
    public Validator build() {
      Declared fromContract = contract == null ? Declared.NOTHING : contract.declared();
      Declared declared = DeclaredTypes.over(fromContract, types);
      Allowances allowances =
          new Allowances(profile == Profile.LENIENT, rescue != null, failOnWarnings, allowed);
      if (contract != null) {
        contract.checkSettled(
            path ->
                !declared.at(path).has(Declared.Flag.UNSETTLED)
                    || allowances.allows(Union.DOC, path));
      }
      Declared columns = rescue == null ? declared : DeclaredTypes.withRescue(declared, rescue);
      return new Validator(
          new ValidatorSettings(
              profile,
              allowances,
              maxNullDensity,
              new Typing.Times(dates, normalizeTimes),
              normalizeTimes ? columns.cuttingTimes() : columns,
              types.keySet().stream()
                  .filter(path -> !DeclaredTypes.isIn(fromContract, path))
                  .toList(),
              contract == null ? List.of() : contract.unusedKeywords(),
              threads,
              caller,
              progress));
    }
  }
}
