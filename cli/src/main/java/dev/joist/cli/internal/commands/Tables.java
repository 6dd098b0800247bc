package dev.joist.cli.internal.commands;

import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.TableOptions;
import dev.joist.converter.Converter;
import dev.joist.converter.pipeline.ConverterSettings;
import dev.joist.converter.pipeline.Engine;
import dev.joist.iceberg.IcebergTable;

/** Opens the table that a command's options name. */
final class Tables {
  private Tables() {}

  static IcebergTable named(Arguments arguments, Engine engine) {
    Converter converter = ConverterSettings.of(Converter.strict()).on(engine).toConverter();
    return TableOptions.loader(arguments).converter(converter).build().table();
  }
}
