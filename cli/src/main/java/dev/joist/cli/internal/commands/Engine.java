package dev.joist.cli.internal.commands;

import dev.joist.cli.internal.options.Setting;
import dev.joist.converter.Converter;
import dev.joist.core.storage.Storage;
import dev.joist.iceberg.Loader;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import java.io.OutputStream;
import java.nio.file.Path;

/** Where the work of {@code infer}, {@code validate}, {@code convert} and {@code load} is done. */
public interface Engine {
  Result validate(Converter converter, Input input);

  Result convert(Converter converter, Input input, Setting output);

  Result convert(Converter converter, Input input, OutputStream output);

  /** Returns a loader that does its work there. */
  Loader loader(Loader loader);

  /** Returns the storage in which it looks up an input. */
  Storage storage(Input input);

  /** Returns what that storage calls the file that an option names. */
  String address(Setting file);

  /** Returns what that storage calls a file of this machine. */
  String address(Path file);
}
