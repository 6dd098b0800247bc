package dev.joist.converter.internal.decode;

import dev.joist.core.tape.ByteSink;

/** Decodes the non-null values of one data page, in order. */
interface ValueDecoder {
  /** Appends the next {@code count} values, laid out as {@link Physical} describes. */
  void read(int count, ByteSink out);
}
