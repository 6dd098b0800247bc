package dev.joist.cli.internal.commands;

import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.CheckOptions;
import dev.joist.cli.internal.options.Flag;
import dev.joist.cli.internal.options.Usage;
import dev.joist.cli.terminal.Terminal;
import dev.joist.converter.pipeline.LocalEngine;
import dev.joist.recipe.Suggestion;
import java.util.List;

/**
 * {@code joist suggest}: writes a recipe that makes the input pass its checks. A recipe is a file
 * of steps that transform records.
 */
final class Suggest implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "suggest",
        "INPUT...",
        "Write a recipe that makes the input pass and loses no value",
        CheckOptions.readingAnd(
            Flag.OUTPUT,
            Flag.OVERWRITE,
            Flag.ALLOW,
            Flag.MAX_NULL_DENSITY,
            Flag.NO_DATES,
            Flag.NORMALIZE_TIMES),
        List.of("joist suggest samples/orders-faulty.jsonl -o orders.recipe"));
  }

  @Override
  public boolean run(Arguments arguments, Terminal terminal) {
    CommandContext context = new CommandContext(arguments, terminal, LocalEngine.HERE);
    Destination destination = context.texts().textOutput();
    Suggestion suggestion =
        context.runAsWritten((validator, input) -> Suggestion.of(input, validator));
    suggestion.recipe().ifPresent(destination::write);
    context.texts().report(suggestion.result(), /* mainProduct= */ false);
    return suggestion.result().ok();
  }
}
