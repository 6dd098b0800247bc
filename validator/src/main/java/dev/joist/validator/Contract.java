package dev.joist.validator;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.joist.core.tape.Utf8;
import dev.joist.core.text.Option;
import dev.joist.core.text.Words;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Finding;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.inference.rule.Advice;
import dev.joist.inference.shape.Declared;
import dev.joist.validator.internal.contract.ContractCompiler;
import dev.joist.validator.internal.contract.ContractDiff;
import dev.joist.validator.internal.contract.ContractFiles;
import dev.joist.validator.internal.contract.Relaxer;
import dev.joist.validator.internal.contract.SchemaLoader;
import dev.joist.validator.rule.KeywordMention;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A JSON Schema that fixes the columns of a data set, so that every batch gets the same Parquet
 * schema. It is immutable, and safe to share between threads.
 */
public final class Contract {
  private final Supplier<ContractFiles> files;
  private final Declared declared;
  private final Map<FieldPath, String> unsettled;
  private final List<Path> paths;
  private final List<KeywordMention> unusedKeywords;

  /**
   * The validator behind {@link #check(byte[])}, built on first use with the strict profile. There
   * is no lock, because it is harmless if two threads each build a validator.
   */
  private volatile @Nullable Validator strict;

  private Contract(Supplier<ContractFiles> files) {
    this.files = files;
    ContractFiles documents = files.get();
    SchemaLoader loader = new SchemaLoader(documents);
    ContractCompiler.Compiled compiled = ContractCompiler.compile(loader.load());
    unusedKeywords = loader.unusedKeywords();
    declared = compiled.record();
    unsettled = compiled.unsettled();
    paths = documents.files();
  }

  /**
   * Reads a JSON Schema of draft 4 to 2020-12, and the files in or below its directory that it
   * refers to. A file whose name ends in {@code .yaml} or {@code .yml} is YAML 1.2. If the schema
   * describes an array, its {@code items} describe a record.
   *
   * @throws JoistException if the schema cannot be read or used as a contract; the message names
   *     the file and the position in it
   */
  public static Contract read(Path file) {
    return new Contract(() -> ContractFiles.at(file));
  }

  /** Parses a contract from JSON Schema text, which must not refer to other files. */
  public static Contract parse(String jsonSchema) {
    return new Contract(() -> ContractFiles.of(jsonSchema));
  }

  /** Like {@link #parse}, for a JSON Schema that is written in YAML 1.2. */
  public static Contract parseYaml(String jsonSchema) {
    return new Contract(() -> ContractFiles.ofYaml(jsonSchema));
  }

  /**
   * Returns this contract's JSON Schema text, loosened to fit the data of an earlier validation or
   * conversion. That run must have used this contract. Its options, such as {@code --allow}, may
   * have let through records that break the contract. The loosened schema accepts those records. It
   * is YAML if this contract is.
   *
   * <p>Unknown fields are added as optional, missing fields are no longer required, and fields that
   * were null permit null. A type declared in the run's options replaces the contract's type. A
   * field marked {@code x-joist-untyped}, meaning that its type was not yet known, gets the type
   * that the run inferred.
   *
   * @param result the result of the earlier run
   */
  @CheckReturnValue
  public String relaxedBy(Result result) {
    return new Relaxer(files.get(), declared, result).relax();
  }

  /** Like {@link #changesTo(Contract, Direction)} with {@link Direction#BACKWARD}. */
  @CheckReturnValue
  public List<Change> changesTo(Contract later) {
    return changesTo(later, Direction.BACKWARD);
  }

  /** Returns what changes from this contract to a later one, field by field. */
  @CheckReturnValue
  public List<Change> changesTo(Contract later, Direction direction) {
    return ContractDiff.between(declared, later.declared).stream()
        .map(
            found ->
                new Change(
                    found.path(),
                    (found.breaksBackward() && direction != Direction.FORWARD)
                        || (found.breaksForward() && direction != Direction.BACKWARD),
                    found.description()))
        .toList();
  }

  /**
   * Returns the type of the contract's records: the columns, in order, of every file written under
   * the contract.
   *
   * @throws JoistException if the contract does not give every field exactly one type
   */
  public Type.Struct schema() {
    checkSettled(path -> false);
    return (Type.Struct)
        declared
            .type()
            .orElseThrow(
                () -> new JoistException("the contract leaves the type of a field to inference"));
  }

  /**
   * Checks one record against this contract with {@link Profile#STRICT}, and returns the problems
   * found. To check with other settings, use {@link Validator#check(byte[])}.
   */
  @CheckReturnValue
  public List<Finding> check(byte[] record) {
    Validator validator = strict;
    if (validator == null) {
      validator = Validator.builder().contract(this).build();
      strict = validator;
    }
    return validator.check(record);
  }

  /** Like {@link #check(byte[])}, for a record given as text. */
  @CheckReturnValue
  public List<Finding> check(String record) {
    return check(Utf8.encode(record));
  }

  /** Returns the files that the contract was read from; empty if it was parsed from text. */
  public List<Path> files() {
    return paths;
  }

  Declared declared() {
    return declared;
  }

  List<KeywordMention> unusedKeywords() {
    return unusedKeywords;
  }

  /**
   * Throws if the contract gives a field several types, and the run's options do not say how to
   * store that field.
   *
   * @param settled tests whether the options, such as a declared type, decide a field's type
   */
  void checkSettled(Predicate<FieldPath> settled) {
    List<FieldPath> open = unsettled.keySet().stream().filter(settled.negate()).toList();
    if (!open.isEmpty()) {
      String others =
          open.size() == 1
              ? ""
              : " (nor has "
                  + open.get(1)
                  + (open.size() == 2 ? "" : ", nor " + Words.number(open.size() - 2) + " more")
                  + ")";
      throw new JoistException(
          unsettled.get(open.get(0))
              + others
              + "; give it one, or keep its values as JSON text with "
              + (open.size() == 1
                  ? Advice.type(open.get(0), Type.Scalar.JSON)
                  : Option.ALLOW.toPaste("union"))
              + ", or with \"x-joist-type\": \"json\" in the contract");
    }
  }
}
