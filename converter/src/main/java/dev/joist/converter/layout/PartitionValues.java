package dev.joist.converter.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.converter.key.FieldReader;
import dev.joist.core.tape.Records;
import dev.joist.core.tape.Tape;
import dev.joist.core.tape.TimeText;
import dev.joist.inference.FieldPath;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.scan.Allowance;
import dev.joist.inference.scan.Fault;
import dev.joist.inference.scan.FaultSink;
import dev.joist.inference.scan.RecordCheck;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.Shape;
import dev.joist.inference.shape.Trait;
import dev.joist.inference.shape.TypeQueries;
import dev.joist.inference.typing.Typing;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Checks that query engines would read each string value of a partition field back as the same
 * string. Such a value is stored only in a directory's name, from which readers guess its type, so
 * {@code 007} would come back as the number 7.
 */
public final class PartitionValues implements RecordCheck {
  public static final RuleDoc DOC =
      new RuleDoc(
          "partition-value",
          "a reader would not read a partition's directory name, such as shop=007, back as the same string. That happens if the string is empty, if readers take it for null, or if Spark or DuckDB takes it for a number or a time, as with 007, 7d or 7-8-9. It also happens with a date, if the field's type is string",
          "A directory's name has no type, so readers guess the type. They would read such a string as null, a number, a date or a time.",
          "partition by another field, or give its values a prefix",
          "write it as it is",
          new RuleDoc.Example(
              "{\"shop\": \"007\", \"total\": 5}",
              "{\"shop\": \"s007\", \"total\": 5}",
              "--partition-by shop"),
          RuleDoc.Tag.BY_NAME_ONLY);

  /** Matches the strings that Spark or DuckDB reads as a number. */
  private static final Pattern NUMBER =
      Pattern.compile(
          "[-+]?(?:NaN|Infinity|(?i:0x[\\p{XDigit}_]++|0b[01_]++|0x[\\p{XDigit}.]++p[-+]?\\d++[df]?"
              + "|(?:\\p{Nd}[\\p{Nd}_]*+\\.?[\\p{Nd}_]*+|\\.\\p{Nd}[\\p{Nd}_]*+)(?:e[-+]?\\p{Nd}++)?[df]?))");

  /** Matches the strings that Spark or DuckDB reads as a date or a time. */
  private static final Pattern TIME =
      Pattern.compile(
          "(?is)-?(?:inf|infinity|epoch)|[-+]?\\d++([-/\\\\ ])(?:0?[1-9]|1[0-2])\\1(?:0?[1-9]|[12]\\d|3[01])(?: \\(BC\\))?(?:[T ]\\s*+\\d++:.*)?"
              + "|\\d\\d?:\\d\\d?:\\d\\d?(?:\\.\\d*+)?");

  private final List<Partition> plain;
  private final Allowance allowance;

  /**
   * The partition fields that keep the string type even if all their values look like dates. Either
   * they are declared with a type other than date, or dates are not inferred.
   */
  private final Set<FieldPath> neverDates;

  PartitionValues(
      List<Partition> partitions, Declared declared, Typing.Times times, Allowance allowance) {
    plain = partitions.stream().filter(partition -> partition.unit() == null).toList();
    this.allowance = allowance;
    neverDates =
        plain.stream()
            .map(Partition::field)
            .filter(field -> isNeverADate(declared.at(field), times))
            .collect(Collectors.toSet());
  }

  @Override
  public boolean isMetBy(Shape records) {
    return plain.stream()
        .allMatch(
            partition ->
                records.member(partition.column()).count(Trait.STRING) == 0 && !records.isFolded());
  }

  @Override
  public void check(Tape tape, Records records, FaultSink faults) {
    for (Partition partition : plain) {
      FieldPath field = partition.field();
      FieldReader reader = new FieldReader(field);
      // A value of up to this length always fits in a directory's name, since escaping turns one
      // byte into at most three.
      int longest = (Partition.LONGEST_NAME - partition.directory("").getBytes(UTF_8).length) / 3;
      Set<String> fine = new HashSet<>();
      for (int record = 0; record < records.count(); record++) {
        int token = reader.find(tape, records.token(record));
        String value =
            token >= 0 && tape.tag(token) == Tape.STRING && !isPlainlyAWord(tape, token, longest)
                ? reader.text(tape, token)
                : null;
        if (value == null || records.isTombstone(record) || fine.contains(value)) {
          continue;
        }
        if (partition.directory(value).getBytes(UTF_8).length > Partition.LONGEST_NAME) {
          Fault fault =
              Fault.strict(DOC, field, "partition by a field with shorter values")
                  .keepingItsRecord();
          faults.add(
              fault, record, token, () -> field + " has a value too long for a directory's name");
        } else if (misreading(field, value).isPresent()) {
          String misread = misreading(field, value).get();
          faults.add(
              Fault.of(DOC, field, allowance).keepingItsRecord(),
              record,
              token,
              () -> field + " has a string that readers would take for " + misread);
        } else {
          fine.add(value);
        }
      }
    }
  }

  /**
   * Returns whether a string is safe without a closer look: it is short enough, and starts with an
   * ASCII letter other than n, i or e. The only words that readers misread start with those
   * letters: null, NaN, inf, infinity and epoch.
   */
  private static boolean isPlainlyAWord(Tape tape, int token, int longest) {
    int length = tape.textLength(token);
    int first = length == 0 ? 0 : tape.textArray(token)[tape.textStart(token)] | ('a' - 'A');
    return length <= longest
        && first >= 'a'
        && first <= 'z'
        && first != 'n'
        && first != 'i'
        && first != 'e';
  }

  private static boolean isNeverADate(Declared field, Typing.Times times) {
    return field.type().map(type -> !TypeQueries.isDate(type)).orElse(!times.inferred());
  }

  /**
   * Returns what a reader would mistake the string for, such as "a number". Returns empty if
   * readers would take it for a string. Reading a string as a date is normally correct, since the
   * field is inferred as a date too. It counts as a mistake only for the fields in {@link
   * #neverDates}.
   */
  private Optional<String> misreading(FieldPath field, String value) {
    if (value.isEmpty() || value.equals(Partition.NULL_NAME) || value.equalsIgnoreCase("null")) {
      return Optional.of("null");
    }
    if (NUMBER.matcher(value.trim()).matches()) {
      return Optional.of("a number");
    }
    return TIME.matcher(value.trim()).matches()
            && (neverDates.contains(field) || new TimeText().read(value) != TimeText.DATE)
        ? Optional.of("a date or a time")
        : Optional.empty();
  }
}
