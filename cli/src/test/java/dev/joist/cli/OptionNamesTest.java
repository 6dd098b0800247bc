package dev.joist.cli;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.cli.internal.commands.Commands;
import dev.joist.cli.internal.options.Help;
import dev.joist.converter.Converter;
import dev.joist.converter.pipeline.LocalEngine;
import dev.joist.core.text.Option;
import dev.joist.iceberg.Loader;
import dev.joist.inference.Input;
import dev.joist.validator.Validator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Checks that each option named in the library's messages exists, as a flag and as a builder
 * method.
 */
class OptionNamesTest {
  @ParameterizedTest
  @EnumSource(Option.class)
  void theCommandHasTheFlagThatAMessageNames(Option option) {
    String flag = Option.forCommand(option.toString()).split(" ", -1)[0];
    assertTrue(
        Commands.all(LocalEngine.HERE).stream()
            .anyMatch(
                command ->
                    Pattern.compile(flag + "\\s").matcher(Help.FULL.on(command.usage())).find()),
        flag);
  }

  @ParameterizedTest
  @EnumSource(
      value = Option.class,
      mode = EnumSource.Mode.EXCLUDE,
      names = {
        "STEP",
        "BATCH_ID",
        "FOLLOW",
        "EVERY",
        "LIMIT",
        "SNAPSHOT",
        "KEEP_SNAPSHOTS",
        "REBUILD",
        "STATUS"
      })
  void aBuilderHasTheMethodThatAMessageNames(Option option) {
    String named = Option.forJava(option.toString()).replaceFirst("\\(.*", "");
    assertTrue(
        Stream.of(
                Input.Builder.class,
                Validator.Builder.class,
                Converter.Builder.class,
                Loader.Builder.class)
            .flatMap(builder -> Stream.of(builder.getMethods()))
            .anyMatch(
                method ->
                    (method.getDeclaringClass().getCanonicalName() + "." + method.getName())
                        .endsWith("." + named)),
        named);
  }
}
