package dev.joist.recipe.assertion;

import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import dev.joist.core.text.Option;
import dev.joist.inference.FieldPath;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.scan.Allowance;
import dev.joist.inference.scan.Fault;
import dev.joist.inference.scan.FaultSink;
import dev.joist.inference.scan.RecordCheck;
import dev.joist.inference.shape.Shape;
import dev.joist.recipe.internal.expression.Expression;
import dev.joist.recipe.internal.run.Context;
import dev.joist.recipe.internal.run.RecipePath;
import dev.joist.recipe.internal.step.Where;
import dev.joist.recipe.internal.syntax.Cursor;
import dev.joist.recipe.internal.syntax.RecipeText;
import dev.joist.recipe.internal.value.StepFailure;
import dev.joist.recipe.internal.value.TapeValue;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.time.Instant;
import java.util.List;

/**
 * The rule that reports each row for which a condition of the user's is false. As in SQL, a null
 * passes.
 */
public final class Assertion implements RecordCheck {
  public static final RuleDoc DOC =
      new RuleDoc(
          "assertion",
          "the condition of --assert is false for a row, or cannot be evaluated. A condition that is null passes, as in SQL",
          "A row can have the right types and still be impossible, such as an order with a negative total. The condition is checked after any recipe. With a primary key, rows that are later replaced are checked too. Records that only delete a key are not checked.",
          "correct the row or the condition, or set such records aside with --rejects",
          "keep such rows",
          new RuleDoc.Example("{\"total\": -5}", "{\"total\": 5}", "--assert 'total>=0'"),
          RuleDoc.Tag.WHOLE_INPUT,
          RuleDoc.Tag.BY_NAME_ONLY);

  private final String text;
  private final Expression condition;
  private final List<FieldPath> fields;
  private final Instant now;
  private final Fault fault;

  /**
   * Compiles a condition.
   *
   * @param now the value of {@code now()}
   * @throws JoistException if the text is no condition
   */
  public Assertion(String text, Instant now, Allowance allowance) {
    Cursor cursor = new Cursor(RecipeText.ofOption(Option.ASSERT, text));
    condition = Where.condition(cursor, Option.ASSERT.toString());
    if (!cursor.atEndOfStep()) {
      throw cursor.fault(cursor.position(), "the condition should end here");
    }
    this.text = text.strip().replaceAll("\\s*\\R\\s*", " ");
    this.now = now;
    fields = cursor.mentioned().stream().map(RecipePath::path).distinct().toList();
    fault =
        Fault.of(DOC, fields.isEmpty() ? FieldPath.ROOT : fields.get(0), allowance)
            .advising(
                () ->
                    "correct the row or the condition, or set such records aside with "
                        + Option.REJECTS.taking("FILE"))
            .expecting(this.text);
  }

  /** Throws {@link JoistException} if a text is no condition. */
  public static void checkSyntax(String text) {
    Assertion unused = new Assertion(text, Instant.EPOCH, Allowance.NONE);
  }

  /** Returns the fields that the condition reads. */
  public List<FieldPath> fields() {
    return fields;
  }

  @Override
  public boolean isMetBy(Shape records) {
    return false;
  }

  @Override
  public void check(Tape tape, Records records, FaultSink faults) {
    Context context = Context.ofRows(tape, now);
    int tokens = tape.size();
    for (int record = 0; record < records.count(); record++) {
      int row = records.token(record);
      try {
        if (!records.isTombstone(record) && isFalse(new TapeValue(tape, row), context)) {
          faults.add(fault, record, valueToShow(tape, row), () -> text + " is false");
        }
      } catch (StepFailure failure) {
        faults.add(
            fault,
            record,
            failure.token(row),
            () -> text + " cannot be worked out: " + failure.getMessage());
      }
      tape.truncate(tokens);
    }
  }

  private boolean isFalse(Value row, Context context) {
    Value outcome = condition.evaluate(row, context);
    return !outcome.isNull() && !Values.truth(outcome, Option.ASSERT.toString());
  }

  /**
   * Returns the token of the condition's first field, or of as much of its path as the row has
   * once.
   */
  private int valueToShow(Tape tape, int row) {
    int token = row;
    for (FieldPath.Step step : fault.path().steps()) {
      int member = step instanceof FieldPath.Key key ? tape.member(token, key.name()) : -1;
      if (member < 0) {
        break;
      }
      token = member;
    }
    return token;
  }
}
