package dev.joist.recipe.internal.value;

import dev.joist.core.Kind;
import dev.joist.core.tape.Tape;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A value of the input that has not been decoded. It points at its first token on a {@link Tape},
 * the flat list of tokens that the parser writes.
 */
public record TapeValue(Tape tape, int token) implements Value {
  @Override
  public Kind kind() {
    return tape.kind(token);
  }

  @Override
  public @Nullable Value get(String key) {
    int member = tape.member(token, key);
    return member < 0 ? null : new TapeValue(tape, member);
  }

  @Override
  public Value open() {
    return switch (kind()) {
      case NULL -> Constant.NULL;
      case BOOLEAN -> Value.of(tape.tag(token) == Tape.TRUE);
      case NUMBER ->
          tape.tag(token) == Tape.INTEGER
              ? Numeric.of(tape.integer(token))
              : Numeric.written(tape.text(token));
      case STRING -> new Value.Text(tape.text(token));
      case OBJECT, LIST -> openContainer();
    };
  }

  private Value openContainer() {
    boolean object = kind() == Kind.OBJECT;
    Value[] values = new Value[tape.length(token)];
    String[] keys = new String[object ? values.length : 0];
    for (int i = 0, child = token + 1; i < values.length; i++, child = tape.next(child)) {
      values[i] = new TapeValue(tape, child);
      if (object) {
        keys[i] = tape.slot(child).name();
      }
    }
    return object ? new ObjectValue(keys, values) : new ListValue(Arrays.asList(values));
  }
}
