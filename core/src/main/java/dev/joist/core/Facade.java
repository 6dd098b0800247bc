package dev.joist.core;

/**
 * An object of the API that stands in front of machinery which only Joist's other modules use.
 *
 * @param <T> the machinery, which is not API
 */
public abstract class Facade<T> {
  private final T inside;

  /** Wraps the machinery. */
  protected Facade(T inside) {
    this.inside = inside;
  }

  /** Returns the machinery behind an object. For Joist's own modules. */
  public static <T> T unwrap(Facade<T> facade) {
    return facade.inside;
  }
}
