package dev.joist.benchmarks;

import dev.joist.converter.Converter;
import dev.joist.inference.Input;
import java.nio.file.Path;

/** Converts a file with one call of the library, as an application that embeds Joist does. */
public final class LibraryCall {
  private LibraryCall() {}

  public static void main(String[] arguments) {
    if (!Converter.strict().convert(Input.of(Path.of(arguments[0])), Path.of(arguments[1])).ok()) {
      throw new IllegalStateException("the input does not pass");
    }
  }
}
