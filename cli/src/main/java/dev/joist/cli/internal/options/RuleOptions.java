package dev.joist.cli.internal.options;

import dev.joist.converter.Converter;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import java.text.ParsePosition;
import java.util.ArrayList;
import java.util.List;

/** The options that ask something of a whole data set, such as {@code --unique}. */
public final class RuleOptions {
  private RuleOptions() {}

  /** One value of {@code --references}. */
  public record Reference(FieldPath field, String dataSet, FieldPath otherField) {}

  /** Adds every rule but the references, which need the other data sets. */
  static void addTo(Converter.Builder converter, Arguments arguments) {
    arguments.read(
        Flag.UNIQUE,
        text -> {
          List<FieldPath> fields = fields(text);
          return converter.unique(
              fields.get(0), fields.subList(1, fields.size()).toArray(new FieldPath[0]));
        });
    arguments.read(Flag.ASSERT, converter::assertion);
    arguments.read(Flag.MIN_ROWS, count -> converter.minRows(Long.parseLong(count)));
    arguments.read(
        Flag.MAX_AGE,
        text -> {
          Assignment age = Assignment.of(text, Flag.MAX_AGE, "updated_at=1d");
          return converter.maxAge(age.field, Durations.parse(Flag.MAX_AGE, age.value));
        });
  }

  /** Parses a reference, and checks that its data set exists. */
  public static Reference reference(String text, Arguments arguments) {
    String example = "customer_id=customers.id";
    Assignment reference = Assignment.of(text, Flag.REFERENCES, example);
    String[] dataSetAndField = reference.value.split("\\.", 2);
    if (dataSetAndField.length < 2) {
      throw Assignment.misuse(Flag.REFERENCES, example);
    }
    return new Reference(
        reference.field,
        arguments.knownDataSet(dataSetAndField[0]),
        FieldPath.parse(dataSetAndField[1]));
  }

  /** Splits at the commas between paths. A quoted key may have a comma of its own. */
  private static List<FieldPath> fields(String text) {
    List<FieldPath> fields = new ArrayList<>();
    for (String rest = text.strip(); ; ) {
      int end = endOfPath(rest);
      if (!rest.substring(end).stripLeading().startsWith(",")) {
        fields.add(FieldPath.parse(rest));
        return fields;
      }
      fields.add(FieldPath.parse(rest.substring(0, end)));
      rest = rest.substring(rest.indexOf(',', end) + 1).strip();
    }
  }

  private static int endOfPath(String text) {
    ParsePosition end = new ParsePosition(0);
    return FieldPath.parse(text, end, /* wildcards= */ true).isPresent() ? end.getIndex() : 0;
  }

  /** An option's value of the form {@code FIELD=VALUE}. */
  private record Assignment(FieldPath field, String value) {
    static Assignment of(String text, Flag flag, String example) {
      int equals = text.indexOf('=', endOfPath(text));
      if (equals < 1) {
        throw misuse(flag, example);
      }
      return new Assignment(
          FieldPath.parse(text.substring(0, equals).strip()), text.substring(equals + 1).strip());
    }

    static JoistException misuse(Flag flag, String example) {
      return new JoistException(
          flag + " takes " + flag.text().placeholder() + ", such as " + example);
    }
  }
}
