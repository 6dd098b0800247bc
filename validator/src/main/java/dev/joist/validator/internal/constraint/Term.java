package dev.joist.validator.internal.constraint;

import dev.joist.core.tape.Slot;
import dev.joist.inference.FieldPath;
import dev.joist.inference.RuleDoc;
import dev.joist.inference.scan.Allowance;
import dev.joist.inference.scan.Fault;
import dev.joist.inference.shape.Declared;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The declaration of one path, made ready for checking. It is shared between threads. */
final class Term {
  final FieldPath path;
  final Declared declared;
  final Capacity capacity;
  final int timeForms;
  final @Nullable Constraints constraints;

  private final Allowance allowance;
  private final Map<String, Term> members = new HashMap<>();

  Term(FieldPath path, Declared declared, Allowance allowance) {
    this.path = path;
    this.declared = declared;
    this.allowance = allowance;
    capacity = Capacity.of(declared);
    timeForms = declared.timeForms();
    constraints = declared.constraints().isEmpty() ? null : new Constraints(declared.constraints());
    declared
        .members()
        .forEach((key, member) -> members.put(key, new Term(pathOf(key), member, allowance)));
  }

  /** Returns the term of a value in a struct, list or map of this term; null if it has none. */
  @Nullable Term child(Slot slot) {
    return members.get(declared.form() == Declared.Form.STRUCT ? slot.name() : Declared.ENTRY);
  }

  /** Returns the fault of breaking a rule here, or at a path below. */
  Fault fault(RuleDoc rule, FieldPath at) {
    return Fault.of(rule, at, allowance);
  }

  private FieldPath pathOf(String key) {
    return declared.form() == Declared.Form.STRUCT
        ? path.key(key)
        : declared.form() == Declared.Form.LIST ? path.element() : path.mapValue();
  }
}
