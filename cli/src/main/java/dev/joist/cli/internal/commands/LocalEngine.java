package dev.joist.cli.internal.commands;

import dev.joist.cli.internal.options.Setting;
import dev.joist.converter.Converter;
import dev.joist.core.Facade;
import dev.joist.core.storage.Storage;
import dev.joist.iceberg.Loader;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import java.io.OutputStream;
import java.nio.file.Path;

/** Does the work in this process. */
public final class LocalEngine implements Engine {
  @Override
  public Result validate(Converter converter, Input input) {
    return converter.validate(input);
  }

  @Override
  public Result convert(Converter converter, Input input, Setting output) {
    return converter.convert(input, output.address());
  }

  @Override
  public Result convert(Converter converter, Input input, OutputStream output) {
    return converter.convert(input, output);
  }

  @Override
  public Loader loader(Loader loader) {
    return loader;
  }

  @Override
  public Storage storage(Input input) {
    return Facade.unwrap(input).storage();
  }

  @Override
  public String address(Setting file) {
    return file.address();
  }

  @Override
  public String address(Path file) {
    return file.toString();
  }
}
