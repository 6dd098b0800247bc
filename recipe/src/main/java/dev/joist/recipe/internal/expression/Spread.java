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
 * A recipe expression that is evaluated once per list element, and gives one flat list of the
 * results. With {@code a} = [1, 2], {@code a[] * 10} gives [10, 20]. Several lists, as in {@code
 * a[] + b[]}, are paired by index. The whole expression, {@code body}, is evaluated for one element
 * before the next. So a {@code CASE} can skip the division for just those elements whose divisor is
 * zero.
 */
public record Spread(Expression body, List<Strand> strands) implements Expression {
  /**
   * One path in {@code body} that goes through lists, such as {@code a[].b[]}.
   *
   * @param levels how many nested lists the path goes through; 2 in the example
   * @param register the index of the variable in {@link Context} from which {@code body} reads this
   *     path's current element
   */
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
