package dev.joist.converter.layout;

import dev.joist.core.tape.Tape;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Allowance;
import dev.joist.inference.scan.RecordCheck;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.typing.Site;
import dev.joist.inference.typing.Typing;
import java.io.Serializable;
import java.util.List;

/**
 * How rows are divided into partitions: by Hive's directories, or by an Iceberg table's partition
 * transforms.
 */
public interface Partitioning extends Serializable {
  /** Names the partition of each record. A namer is not thread-safe. */
  interface Namer {
    String of(Tape tape, int record);
  }

  /**
   * Returns the fields that partitions are computed from. Without partitions the list is empty, and
   * every record's partition name is the empty string.
   */
  List<FieldPath> fields();

  Namer namer(Type.Struct schema);

  /** Returns whether partition names can be computed under the types inferred so far. */
  boolean canName(Site record);

  /**
   * Returns the fields whose type affects the partition names. If such a type changes, the names
   * must be computed again.
   */
  List<FieldPath> typedFields();

  /**
   * Throws {@link JoistException} if data of this final schema cannot be partitioned in this way.
   */
  void checkFits(Type.Struct schema);

  /**
   * Returns the schema of the data files, without any field that is stored only in directory names.
   */
  default Type.Struct ofFiles(Type.Struct schema) {
    return schema;
  }

  /** Returns the checks that each record must pass to be given a partition. */
  default List<RecordCheck> checks(Declared declared, Typing.Times times, Allowance allowance) {
    return List.of();
  }
}
