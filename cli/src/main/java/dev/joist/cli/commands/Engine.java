package dev.joist.cli.commands;

import dev.joist.cli.options.Setting;
import dev.joist.converter.Codec;
import dev.joist.inference.Input;
import dev.joist.inference.Result;
import dev.joist.validator.Validator;
import java.nio.file.Path;
import java.util.Optional;

/** Where the work of {@code infer}, {@code validate} and {@code convert} is done. */
public interface Engine {
  /** What a conversion writes, and how. */
  record Target(Setting output, Optional<Setting> rejects, Codec codec, boolean overwrite) {}

  Result validate(Validator validator, Input input);

  Result convert(Validator validator, Input input, Target target);

  /** Refuses a local file to write that is also among the input. */
  void checkNotAmong(Input input, Path file);

  /** Refuses a file to write that a second run would read as data. */
  void checkNotRead(Input input, Setting file);
}
