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

/** How rows are divided into partitions: by Hive's directories, or by a table's transforms. */
public interface Partitioning extends Serializable {
  /** Names the partition of each record. It serves one thread. */
  interface Namer {
    String of(Tape tape, int record);
  }

  /** Returns the fields that it reads; none if there are no partitions, and each name is empty. */
  List<FieldPath> fields();

  Namer namer(Type.Struct schema);

  /** Returns whether records can be named under the types that the input has shown so far. */
  boolean canName(Site record);

  /** Returns the fields whose type decides a name, so that the names are void if it changes. */
  List<FieldPath> typedFields();

  /** Says why data of a final schema cannot be divided in this way. */
  void checkFits(Type.Struct schema);

  /** Returns the schema of the files, without any field that moves into the names. */
  default Type.Struct ofFiles(Type.Struct schema) {
    return schema;
  }

  /** Returns what it asks of each record. */
  default List<RecordCheck> checks(Declared declared, Typing.Times times, Allowance allowance) {
    return List.of();
  }
}
