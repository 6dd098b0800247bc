package dev.joist.recipe.internal.expression;

import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.value.Constant;
import dev.joist.recipe.internal.value.ListValue;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Works out a scalar expression for each element of the lists that its paths make, in step, and
 * gives one flat list. Each element is taken by itself, so {@code CASE} still guards a division.
 */
public record Spread(Expression body, List<Strand> strands) implements Expression {
  /** A path with so many levels of lists, whose current element the body finds in a register. */
  record Strand(PathReference reference, int levels, int register) {}

  @Override
  public Value evaluate(Value row, Context context) {
    Value[] lists = new Value[strands.size()];
    Arrays.setAll(lists, i -> strands.get(i).reference().evaluate(row, context));
    if (Stream.of(lists).allMatch(Value::isNull)) {
      return Constant.NULL;
    }
    List<Value> results = new ArrayList<>();
    spread(lists, 0, row, context, results);
    return new ListValue(results);
  }

  private void spread(Value[] values, int level, Value row, Context context, List<Value> results) {
    if (strands.stream().allMatch(strand -> strand.levels() <= level)) {
      for (int i = 0; i < values.length; i++) {
        context.setRegister(strands.get(i).register(), values[i]);
      }
      results.add(body.evaluate(row, context));
      return;
    }
    for (int element = 0, length = length(values, level); element < length; element++) {
      Value[] inner = values.clone();
      for (int i = 0; i < values.length; i++) {
        if (strands.get(i).levels() > level && values[i] instanceof ListValue list) {
          inner[i] = list.elements().get(element);
        }
      }
      spread(inner, level + 1, row, context, results);
    }
  }

  private int length(Value[] values, int level) {
    int length = -1;
    for (int i = 0; i < values.length; i++) {
      if (strands.get(i).levels() > level && values[i] instanceof ListValue list) {
        if (length >= 0 && length != list.elements().size()) {
          throw new StepFailure("lists of different lengths cannot be taken element by element");
        }
        length = list.elements().size();
      }
    }
    return length;
  }
}
