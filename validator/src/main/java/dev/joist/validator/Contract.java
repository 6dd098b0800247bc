package dev.joist.validator;

import dev.joist.inference.Finding;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.inference.shape.Declared;
import dev.joist.validator.internal.contract.ContractCompiler;
import dev.joist.validator.internal.contract.ContractDiff;
import dev.joist.validator.internal.contract.ContractFiles;
import dev.joist.validator.internal.contract.Relaxer;
import dev.joist.validator.internal.contract.SchemaLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A JSON Schema that fixes the columns of a data set, so that every batch gets the same Parquet
 * schema. It is immutable, and safe to share between threads.
 */
public final class Contract {
  private final Supplier<ContractFiles> files;
  private final Declared declared;
  private final List<Path> paths;

  /** Made on first use; if two threads both make one, either serves. */
  private volatile @Nullable Validator strict;

  private Contract(Supplier<ContractFiles> files) {
    this.files = files;
    ContractFiles documents = files.get();
    declared = ContractCompiler.compile(new SchemaLoader(documents).load());
    paths = documents.files();
  }

  /**
   * Reads a contract of draft 7 to 2020-12, and the files beside it that it refers to.
   *
   * @throws JoistException with the file and the place, if it cannot serve as a contract
   */
  public static Contract read(Path file) {
    return new Contract(() -> ContractFiles.at(file));
  }

  /** Reads a contract that refers to no other file. */
  public static Contract parse(String jsonSchema) {
    return new Contract(() -> ContractFiles.of(jsonSchema));
  }

  /**
   * Returns this contract's JSON Schema, relaxed by what a run under it allowed and saw: unknown
   * fields are added as optional, missing ones are no longer required, and nulls are permitted. A
   * field whose type the run declared gets that type.
   */
  public String relaxedBy(Result result) {
    return new Relaxer(files.get(), declared, result).relax();
  }

  /** Returns what changes from this contract to a later one, field by field. */
  public List<Change> changesTo(Contract later) {
    return ContractDiff.between(declared, later.declared).stream()
        .map(found -> new Change(found.path(), found.breaking(), found.description()))
        .toList();
  }

  /**
   * Returns the type of its records: the columns, in order, of every file written under it.
   *
   * @throws JoistException if it leaves the type of a field to inference
   */
  public Type.Struct schema() {
    return (Type.Struct)
        declared
            .type()
            .orElseThrow(
                () -> new JoistException("the contract leaves the type of a field to inference"));
  }

  /**
   * Checks one record under the strict profile. See {@link Validator#check(byte[])}, which takes
   * other settings too.
   */
  public List<Finding> check(byte[] record) {
    Validator validator = strict;
    if (validator == null) {
      validator = Validator.builder().contract(this).build();
      strict = validator;
    }
    return validator.check(record);
  }

  /** Returns the files that it was read from. */
  public List<Path> files() {
    return paths;
  }

  Declared declared() {
    return declared;
  }
}
