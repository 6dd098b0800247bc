package dev.joist.cli.internal.commands;

import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.CheckOptions;
import dev.joist.cli.internal.options.Flag;
import dev.joist.cli.internal.options.Usage;
import dev.joist.cli.terminal.Terminal;
import dev.joist.converter.pipeline.LocalEngine;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.recipe.Recipe;
import dev.joist.validator.Validator;
import java.io.OutputStream;
import java.util.List;

/**
 * {@code joist reshape}: applies recipes (files of steps that transform records) to the input, and
 * prints the result as JSON Lines.
 */
final class Reshape implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "reshape",
        "INPUT... --recipe FILE",
        "Print the records that a recipe makes, as JSON Lines",
        CheckOptions.readingAnd(Flag.RECIPE, Flag.STEP, Flag.OUTPUT, Flag.OVERWRITE, Flag.ALLOW),
        List.of("joist reshape samples/baskets/sales.jsonl --recipe samples/baskets/names.recipe"));
  }

  @Override
  public boolean run(Arguments arguments, Terminal terminal) {
    CommandContext context = new CommandContext(arguments, terminal, LocalEngine.HERE);
    List<Recipe> recipes = context.job().recipes();
    if (recipes.isEmpty()) {
      throw new JoistException("name the recipe with --recipe FILE, or give a --step");
    }
    Result result =
        context
            .texts()
            .textOutput()
            .fill(
                out ->
                    context.runAsWritten(
                        (validator, input) -> reshape(recipes, input, out, validator)),
                Result::ok);
    context.texts().report(result, /* mainProduct= */ false);
    return result.ok();
  }

  private static Result reshape(
      List<Recipe> recipes, Input input, OutputStream out, Validator validator) {
    int last = recipes.size() - 1;
    for (Recipe earlier : recipes.subList(0, last)) {
      input = earlier.applyTo(input);
    }
    return recipes.get(last).reshape(input, out, validator);
  }
}
