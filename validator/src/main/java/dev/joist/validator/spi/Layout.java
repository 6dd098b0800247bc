package dev.joist.validator.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.inference.spi.source.FileChoice;
import dev.joist.inference.spi.tape.Tape;
import dev.joist.inference.spi.tape.TimeText;
import dev.joist.inference.support.Names;
import dev.joist.inference.support.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;

/**
 * How the rows of a conversion are arranged. It bears on the verdict, so the validator knows it.
 */
public record Layout(List<Partition> partitions, List<FieldPath> primaryKey) {
  private static final List<Type> NAMEABLE =
      List.of(Type.Scalar.STRING, Type.Scalar.INT64, Type.Scalar.BOOLEAN, Type.Scalar.DATE);
  private static final List<Type> TIMES =
      List.of(Type.Scalar.DATE, Type.Scalar.LOCAL_TIMESTAMP, Type.Scalar.TIMESTAMP);

  /** Returns a path if it names one value in each record. */
  public static FieldPath checkSingle(FieldPath path, String option) {
    if (path.isRoot() || !path.steps().stream().allMatch(FieldPath.Key.class::isInstance)) {
      throw new JoistException(
          option + " takes a field that a record has once, not '" + path + "'");
    }
    return path;
  }

  /** Returns the token of a record's value at a path of keys; -1 if it is absent or null. */
  public static int find(Tape tape, int record, FieldPath path) {
    int token = record;
    for (int i = 0; i < path.steps().size() && token >= 0; i++) {
      token = tape.member(token, ((FieldPath.Key) path.steps().get(i)).name());
    }
    return token < 0 || tape.tag(token) == Tape.NULL ? -1 : token;
  }

  /** Returns whether the rows simply go to one file, in order. */
  public boolean isPlain() {
    return partitions.isEmpty() && primaryKey.isEmpty();
  }

  /** Returns the directory of a record, from the top of the data set. */
  public String directoryOf(Tape tape, int record, TimeText time) {
    StringJoiner directory = new StringJoiner("/");
    partitions.forEach(level -> directory.add(level.directory(tape, record, time)));
    return directory.toString();
  }

  /** Returns a result that counts the records which lost to a later one, if there is a key. */
  public Result noteReplaced(Result result, long replaced) {
    return primaryKey.isEmpty()
        ? result
        : result.withNote(
            Words.count(replaced, "record") + " replaced by a later one with the same key");
  }

  /** Returns the schema of the files: without the fields that move into the directories' names. */
  public Type.Struct ofFiles(Type.Struct schema) {
    List<String> moved =
        partitions.stream()
            .filter(partition -> partition.unit().isEmpty())
            .map(Partition::column)
            .toList();
    return new Type.Struct(
        schema.fields().stream().filter(field -> !moved.contains(field.name())).toList());
  }

  /** Says why data of this schema cannot be arranged so. */
  void checkFits(Type.Struct schema) {
    for (FieldPath key : primaryKey) {
      Type type = schema.at(key).orElse(Type.Scalar.JSON);
      if (!(type instanceof Type.Scalar || type instanceof Type.Decimal)) {
        throw new JoistException(
            "--primary-key "
                + key
                + " is a "
                + type.label()
                + "; name each of its fields that is part of the key");
      }
    }
    Set<String> columns = new HashSet<>();
    ofFiles(schema).fields().forEach(field -> columns.add(field.name().toLowerCase(Locale.ROOT)));
    if (columns.isEmpty()) {
      throw new JoistException("--partition-by leaves no column for the files");
    }
    for (Partition partition : partitions) {
      checkFits(partition, schema);
      if (FileChoice.isHidden(partition.column())) {
        throw new JoistException(
            "--partition-by "
                + partition
                + " makes directories that readers pass over, as their names start with _ or a dot; rename the field in a recipe");
      }
      // No number or time has a longer name than null.
      if (partition.directory(Partition.NULL_NAME).getBytes(UTF_8).length
          > Partition.LONGEST_NAME) {
        throw new JoistException(
            "--partition-by "
                + partition
                + " makes names too long for a directory; rename the field in a recipe");
      }
      if (!columns.add(partition.column().toLowerCase(Locale.ROOT))) {
        throw new JoistException(
            "--partition-by " + partition + " makes a second column called " + partition.column());
      }
    }
  }

  private static void checkFits(Partition partition, Type.Struct schema) {
    List<String> fields =
        schema.fields().stream().map(field -> FieldPath.ROOT.key(field.name()).toString()).toList();
    Type type =
        schema
            .at(partition.field())
            .orElseThrow(
                () ->
                    new JoistException(
                        "--partition-by: "
                            + Names.unknown("field", partition.field().toString(), fields)));
    if (!(partition.unit().isPresent() ? TIMES : NAMEABLE).contains(type)) {
      String needed =
          partition.unit().isPresent()
              ? "a date or timestamp"
              : "a string, int64, boolean or date; for a timestamp there is day(FIELD)";
      throw new JoistException(
          "--partition-by " + partition + " is of type " + type.label() + ", but needs " + needed);
    }
  }
}
