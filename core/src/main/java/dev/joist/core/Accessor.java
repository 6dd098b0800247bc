package dev.joist.core;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gives Joist's other modules access to the internal settings of a public API object, without
 * exposing the settings in the public API. A module can read an object's settings, or build an
 * object from settings.
 *
 * <p>The API class calls {@link #grant} in its static initializer, so the accessor is ready as soon
 * as any instance of that class exists.
 *
 * @param <A> the public API class
 * @param <S> the class of its internal settings
 */
public final class Accessor<A, S> {
  private volatile @Nullable Function<A, S> reader;
  private volatile @Nullable Function<S, A> constructor;

  /**
   * Registers two private members of the API class: the getter that returns an object's settings,
   * and the constructor that builds an object from settings.
   */
  public void grant(Function<A, S> reader, Function<S, A> constructor) {
    this.reader = reader;
    this.constructor = constructor;
  }

  public S settingsOf(A object) {
    return requireNonNull(reader).apply(object);
  }

  public A create(S settings) {
    return requireNonNull(constructor).apply(settings);
  }
}
