package dev.joist.validator.internal.constraint;

import dev.joist.inference.FieldPath;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.NarrowType;
import dev.joist.inference.shape.NumberCapacity;
import dev.joist.inference.shape.Shape;
import dev.joist.inference.shape.TimeForms;
import dev.joist.inference.shape.Trait;
import dev.joist.validator.output.ColumnFlag;
import java.util.Map;

/**
 * A fast path that shows a whole batch of records to meet a contract (a JSON Schema) and declared
 * types, without visiting each record. It looks only at the batch's {@link Shape}, the per-path
 * statistics that the scan gathers anyway, so it costs almost nothing.
 *
 * <p>The statistics cannot always decide. For example, they are not used for constraints such as
 * {@code minimum}. The answer is then false, and the caller checks the records one by one.
 */
final class ShapeProof {
  private ShapeProof() {}

  static boolean holds(Declared declared, Shape shape) {
    if ((declared.form() == Declared.Form.NOTHING && declared.wildcards().isEmpty())
        || shape.present() == 0) {
      return true;
    }
    if (!declared.constraints().isEmpty()
        || declared.has(Declared.Flag.RESCUE)
        || declared.has(ColumnFlag.UNLISTED)
        || !declared.kinds().containsAll(shape.kinds())
        || (shape.count(Trait.NULL) > 0 && !declared.isNullable())) {
      return false;
    }
    return switch (declared.form()) {
      case NOTHING -> membersHold(declared, shape) && elementsHold(declared, shape);
      case LEAF ->
          TimeForms.fit(shape.timeForms(), declared.timeForms())
              && (FieldCheck.widens(declared) || numbersFit(declared, shape))
              && NarrowType.of(declared).isEmpty();
      case STRUCT -> membersHold(declared, shape);
      case LIST -> elementsHold(declared, shape);
      case MAP -> holds(declared.child(FieldPath.Each.MAP_VALUE), shape.memberValues());
    };
  }

  private static boolean numbersFit(Declared declared, Shape shape) {
    if (shape.holds(Trait.NOT_FINITE)
        || (declared.has(Declared.Flag.INTEGRAL) && shape.scale() > 0)) {
      return false;
    }
    return NumberCapacity.of(declared).holdsAll(shape);
  }

  private static boolean elementsHold(Declared declared, Shape shape) {
    return holds(declared.child(FieldPath.Each.ELEMENT), shape.elements());
  }

  private static boolean membersHold(Declared declared, Shape shape) {
    if (shape.isFolded()
        || (declared.isClosed()
            && !declared.members().keySet().containsAll(shape.members().keySet()))) {
      return false;
    }
    for (String key : declared.required()) {
      if (shape.member(key).present() < shape.count(Trait.OBJECT)) {
        return false;
      }
    }
    for (Map.Entry<String, Shape> member : shape.members().entrySet()) {
      if (!holds(declared.child(new FieldPath.Key(member.getKey())), member.getValue())) {
        return false;
      }
    }
    return true;
  }
}
