package dev.joist.validator.internal.constraint;

import dev.joist.core.tape.Slot;
import dev.joist.inference.FieldPath;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.rule.Union;
import dev.joist.inference.scan.Allowance;
import dev.joist.inference.scan.Fault;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.NarrowType;
import dev.joist.inference.shape.NumberCapacity;
import dev.joist.validator.output.ColumnFlag;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The requirements on one field, compiled for checking its values. They come from the contract (a
 * JSON Schema), a type that the user declared, or a table's column. An instance is shared between
 * threads.
 *
 * <p>The methods identify a child of the field by its {@link Slot}, the parser's object for one
 * path. They describe a violation as a {@link Fault}, which names the broken rule and says whether
 * the user has made it only a warning.
 */
final class FieldCheck {
  final FieldPath path;
  final Declared declared;
  final NumberCapacity capacity;
  final int timeForms;

  /** Whether the field is a table's column that widens to hold any number. */
  final boolean widens;

  /** Whether the field is a table's column that may change its type for a value of another kind. */
  final boolean takesAnyKind;

  final @Nullable NarrowType narrow;
  final @Nullable Constraints constraints;

  private final Allowance allowance;
  private final Map<FieldPath.Step, FieldCheck> members = new HashMap<>();

  FieldCheck(FieldPath path, Declared declared, Allowance allowance) {
    this.path = path;
    this.declared = declared;
    this.allowance = allowance;
    capacity = NumberCapacity.of(declared);
    timeForms = declared.timeForms();
    widens = widens(declared);
    takesAnyKind = declared.has(ColumnFlag.INFERRED) && allowance.allows(Union.DOC, path);
    narrow = NarrowType.of(declared).orElse(null);
    constraints = declared.constraints().isEmpty() ? null : new Constraints(declared.constraints());
    declared.stepsDown().forEach(step -> members.put(step, below(step)));
  }

  /** A column that is JSON text for good cannot widen, so it must still refuse NaN. */
  static boolean widens(Declared column) {
    return column.has(ColumnFlag.INFERRED) && (!column.isJson() || column.has(ColumnFlag.UNTYPED));
  }

  /**
   * Returns the check for a member or element of this field's object or list; null if there is
   * nothing to check there. The slot identifies the child's path.
   */
  @Nullable FieldCheck child(Slot slot) {
    FieldPath.Step step =
        !slot.isMember()
            ? FieldPath.Each.ELEMENT
            : declared.form() == Declared.Form.MAP
                ? FieldPath.Each.MAP_VALUE
                : new FieldPath.Key(slot.name());
    FieldCheck member = members.get(step);
    return member != null || declared.wildcards().isEmpty() ? member : below(step);
  }

  /**
   * Returns whether the key in {@code slot} is an unknown field, meaning that the contract does not
   * list it for this object.
   */
  boolean lacks(Slot slot) {
    Declared member =
        slot.isMember() && declared.form() == Declared.Form.STRUCT
            ? declared.members().get(slot.name())
            : null;
    return member == null
        ? declared.isClosed()
        : member.has(Declared.Flag.RESCUE) || member.has(ColumnFlag.UNLISTED);
  }

  /**
   * Returns the fault for breaking a rule at {@code at}, which is this field's path or a path below
   * it.
   */
  Fault fault(RuleDoc rule, FieldPath at) {
    return Fault.of(rule, at, allowance);
  }

  /**
   * Returns the fault for a null or missing value at {@code at}. If the field is a required column
   * of the table being loaded, no option can make the fault a warning.
   */
  Fault lack(RuleDoc rule, FieldPath at, Declared field) {
    return field.has(ColumnFlag.NOT_NULL)
        ? Fault.strict(rule, at, "send a value, or make the table's column optional")
        : fault(rule, at);
  }

  private FieldCheck below(FieldPath.Step step) {
    return new FieldCheck(path.then(step), declared.child(step), allowance);
  }
}
