package dev.joist.cli.commands;

import dev.joist.cli.options.Setting;
import dev.joist.converter.Converter;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import dev.joist.validator.Validator;
import java.nio.file.Path;

/** Does the work in this process. */
public final class LocalEngine implements Engine {
  @Override
  public Result validate(Validator validator, Input input) {
    return validator.validate(input);
  }

  @Override
  public Result convert(Validator validator, Input input, Target target) {
    Converter.Builder converter =
        Converter.builder()
            .validator(validator)
            .compression(target.codec())
            .overwrite(target.overwrite());
    target.rejects().map(Setting::path).ifPresent(converter::rejects);
    return converter.build().convert(input, target.output().path());
  }

  @Override
  public void checkNotAmong(Input input, Path file) {
    input.checkNotAmong(file);
  }

  @Override
  public void checkNotRead(Input input, Setting file) {
    input.checkNotRead(file.path());
  }
}
