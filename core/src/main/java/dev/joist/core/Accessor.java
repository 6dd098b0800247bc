package dev.joist.core;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gives Joist's modules the settings behind an object of the API, so that no public signature of
 * that object has to show them. The API class grants the access in its static initializer, which
 * has run by the time that anyone holds an instance.
 *
 * @param <A> the class of the API
 * @param <S> its settings
 */
public final class Accessor<A, S> {
  private volatile @Nullable Function<A, S> reader;
  private volatile @Nullable Function<S, A> constructor;

  /** Takes the API class's private getter and constructor. */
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
