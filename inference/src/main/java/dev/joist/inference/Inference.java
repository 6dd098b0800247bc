package dev.joist.inference;

import java.util.ServiceLoader;

/**
 * Finds the schema of JSON input from every record.
 *
 * <p>It rejects broken records, and fields that have no single type, lie in nested lists or are
 * mostly null. For the other rules, profiles and allowances, use the validator module.
 */
public abstract class Inference {
  /** For the engine, which is built on this package and so is looked up rather than named here. */
  protected Inference() {}

  /**
   * Reads all the input, on every core.
   *
   * @throws JoistException if the input cannot be read
   */
  public static Result infer(Input input) {
    return ServiceLoader.load(Inference.class, Inference.class.getClassLoader())
        .iterator()
        .next()
        .run(input);
  }

  /** Does the work of {@link #infer}. */
  protected abstract Result run(Input input);
}
