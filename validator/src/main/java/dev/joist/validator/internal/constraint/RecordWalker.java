package dev.joist.validator.internal.constraint;

import dev.joist.core.Kind;
import dev.joist.core.tape.NumberText;
import dev.joist.core.tape.Slot;
import dev.joist.core.tape.Tape;
import dev.joist.core.tape.TimeText;
import dev.joist.core.text.Option;
import dev.joist.inference.FieldPath;
import dev.joist.inference.rule.NumberRange;
import dev.joist.inference.rule.Union;
import dev.joist.inference.scan.Fault;
import dev.joist.inference.scan.FaultSink;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.TimeForms;
import dev.joist.validator.internal.rules.TypeChange;
import dev.joist.validator.output.ColumnFlag;
import dev.joist.validator.rule.ContractRules;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks records value by value against a contract (a JSON Schema) and declared types. Each
 * violation is reported as a {@link Fault}, with the token at which it occurs.
 *
 * <p>The records are on a {@link Tape}, a flat list of parsed tokens. Each token has a {@link
 * Slot}, which stands for its path. A {@link FieldCheck} holds the declaration of one path.
 */
final class RecordWalker {

  private final Tape tape;
  private final FaultSink faults;
  private final @Nullable Rescue rescue;
  private final NumberText number = new NumberText();
  private final TimeText time = new TimeText();

  /**
   * How the values at one path are checked.
   *
   * @param term the declaration to check against, or null if there is nothing to check
   * @param required whether the enclosing object must have this key
   * @param unknown whether the contract does not list this key
   */
  private record SlotCheck(@Nullable FieldCheck term, boolean required, boolean unknown) {}

  /**
   * The check for each path, indexed by the id of the path's {@link Slot}. An element is null until
   * the first value at that path is checked.
   */
  private @Nullable SlotCheck[] slotChecks = new SlotCheck[0];

  private int record;

  /**
   * Whether the current record is a delete marker, which needs only the primary key of the row to
   * delete. Required fields and object-level constraints are therefore not checked for it.
   */
  private boolean tombstone;

  /**
   * Whether the current value is inside a list or map whose entries have different schemas, as with
   * {@code prefixItems} or {@code patternProperties}. Such a container is flagged {@link
   * Declared.Flag#VARIED}. Checking the container's constraints already covers its entries, so
   * their constraints are not checked again.
   */
  private boolean inVaried;

  /**
   * Whether the current value is already known to meet the contract. This happens only when {@link
   * #inVaried} is true, and the check of the whole container found no failure in the current entry.
   * All that remains to check is that the value fits its column.
   */
  private boolean conforms;

  RecordWalker(Tape tape, FaultSink faults, @Nullable Rescue rescue) {
    this.rescue = rescue;
    this.tape = tape;
    this.faults = faults;
  }

  void check(FieldCheck term, int record, int token, boolean tombstone) {
    this.tombstone = tombstone;
    this.record = record;
    if (slotChecks.length < tape.slots().count()) {
      slotChecks = Arrays.copyOf(slotChecks, 2 * tape.slots().count());
    }
    value(term, token);
  }

  private void value(FieldCheck term, int token) {
    Kind kind = tape.kind(token);
    if (!term.declared.kinds().contains(kind)) {
      wrongKind(term, token, kind);
      return;
    }
    SortedMap<Integer, Constraints.Failure> failures =
        term.constraints == null || inVaried || (tombstone && kind == Kind.OBJECT)
            ? Collections.emptySortedMap()
            : term.constraints.check(tape, token, term.path, term.declared);
    boolean fits =
        switch (kind) {
          case NULL, BOOLEAN -> true;
          case NUMBER ->
              term.declared.form() == Declared.Form.NOTHING
                  || term.widens
                  || (number(term, token)
                      && (fitsNarrowType(term, token) || outOfRange(term, token)));
          case STRING ->
              string(term, token) && (fitsNarrowType(term, token) || mismatch(term, token));
          case OBJECT, LIST ->
              term.declared.isJson()
                  ? term.widens || json(term, token)
                  : contents(term, token, failures);
        };
    if (fits && !failures.isEmpty()) {
      for (Constraints.Failure failure : failures.values()) {
        if (!failure.ofWrongKind()) {
          add(
              term.fault(ContractRules.CONSTRAINT, failure.path()),
              failure.token(),
              failure.cause());
        }
      }
    }
  }

  private void wrongKind(FieldCheck term, int token, Kind kind) {
    if (kind != Kind.NULL) {
      if (!term.takesAnyKind) {
        mismatch(term, token);
      }
    } else if (!conforms || term.declared.has(ColumnFlag.NOT_NULL)) {
      add(
          term.lack(ContractRules.UNEXPECTED_NULL, term.path, term.declared),
          token,
          "is null, which the "
              + (term.declared.has(ColumnFlag.NOT_NULL) ? "table" : "contract")
              + " does not permit");
    }
  }

  private void entry(
      FieldCheck term, int token, SortedMap<Integer, Constraints.Failure> failuresOfContainer) {
    inVaried = true;
    conforms = failuresOfContainer.subMap(token, tape.next(token)).isEmpty();
    value(term, token);
    inVaried = false;
    conforms = false;
  }

  private boolean contents(
      FieldCheck term, int container, SortedMap<Integer, Constraints.Failure> failures) {
    boolean varied = !inVaried && term.declared.has(Declared.Flag.VARIED);
    int requiredSeen = 0;
    for (int token = container + 1, end = tape.next(container);
        token < end;
        token = tape.next(token)) {
      SlotCheck slotCheck = slotChecks[tape.slotId(token)];
      slotCheck = slotCheck != null ? slotCheck : bind(term, tape.slot(token));
      requiredSeen += slotCheck.required ? 1 : 0;
      if (slotCheck.unknown && isRescuedAsUnknown(term, token)) {
        continue;
      }
      if (slotCheck.term != null && varied) {
        entry(slotCheck.term, token, failures);
      } else if (slotCheck.term != null) {
        value(slotCheck.term, token);
      }
    }
    if (requiredSeen < term.declared.required().size() && !conforms && !tombstone) {
      missing(term, container);
    }
    return true;
  }

  private SlotCheck bind(FieldCheck parent, Slot slot) {
    SlotCheck slotCheck =
        new SlotCheck(
            parent.child(slot),
            slot.isMember() && parent.declared.required().contains(slot.name()),
            parent.lacks(slot));
    slotChecks[slot.id()] = slotCheck;
    return slotCheck;
  }

  private boolean isRescuedAsUnknown(FieldCheck parent, int token) {
    String key = tape.slot(token).name();
    Fault fault = parent.fault(ContractRules.UNKNOWN_FIELD, parent.path.key(key));
    Declared field = parent.declared.child(new FieldPath.Key(key));
    boolean takesColumn = field.has(Declared.Flag.RESCUE);
    fault =
        rescued(
            takesColumn
                ? Fault.strict(
                    fault.rule(), fault.path(), "give " + Option.RESCUE + " another name")
                : fault,
            field,
            token,
            /* keyStays= */ false);
    add(
        fault,
        token,
        takesColumn ? "has the name of the column for rescued values" : "is not in the contract");
    return fault.standing() == Fault.Standing.RESCUED;
  }

  private Fault rescued(Fault fault, Declared field, int token, boolean keyStays) {
    return rescue == null ? fault : rescue.take(fault, field, token, keyStays);
  }

  private void missing(FieldCheck term, int object) {
    Set<String> missing = new LinkedHashSet<>(term.declared.required());
    for (int token = object + 1, end = tape.next(object); token < end; token = tape.next(token)) {
      missing.remove(tape.slot(token).name());
    }
    for (String key : missing) {
      add(
          term.lack(
              ContractRules.MISSING_FIELD,
              term.path.key(key),
              term.declared.child(new FieldPath.Key(key))),
          object,
          "is required, but absent");
    }
  }

  private boolean string(FieldCheck term, int token) {
    return term.timeForms == TimeForms.ALL
        || TimeForms.fit(time.read(tape, token), term.timeForms)
        || mismatch(term, token);
  }

  private boolean fitsNarrowType(FieldCheck term, int token) {
    return term.narrow == null || term.narrow.holds(tape, token, number);
  }

  private boolean number(FieldCheck term, int token) {
    Declared declared = term.declared;
    if (tape.tag(token) == Tape.INTEGER) {
      return term.capacity.holds(tape.integer(token)) || outOfRange(term, token);
    }
    number.read(tape, token);
    if (declared.has(Declared.Flag.INTEGRAL) && (!number.isFinite() || number.scale() > 0)) {
      return mismatch(term, token);
    }
    return term.capacity.holds(number) || outOfRange(term, token);
  }

  /**
   * Checks that an object or list can be stored as JSON text. It cannot be if it contains NaN or
   * Infinity, which the parser accepts in its relaxed mode.
   */
  private boolean json(FieldCheck term, int container) {
    for (int token = container + 1, end = tape.next(container); token < end; token++) {
      if (tape.tag(token) == Tape.NUMBER && !number.read(tape, token).isFinite()) {
        return outOfRange(term, token);
      }
    }
    return true;
  }

  private boolean mismatch(FieldCheck term, int token) {
    if (conforms || term.declared.has(Declared.Flag.ASSUMED)) {
      String advice =
          "say in the contract what it may be, or keep it as JSON text with \"x-joist-type\": \"json\"";
      add(
          Fault.strict(Union.DOC, term.path, advice),
          token,
          "has a value that the contract leaves open, and that its "
              + term.declared.label()
              + " column cannot hold");
    } else {
      // The message is built lazily, because building it is costly and only the first few
      // mismatches are shown.
      Supplier<Mismatch> why = () -> Mismatch.of(term.path, term.declared, tape, token);
      boolean becomesString = term.widens && term.declared.kinds().contains(tape.kind(token));
      Fault fault =
          term.fault(becomesString ? TypeChange.DOC : ContractRules.TYPE_MISMATCH, term.path)
              .advising(() -> why.get().fix());
      faults.add(
          rescued(fault, term.declared, token, /* keyStays= */ true),
          record,
          token,
          () -> term.path + " " + why.get().cause());
    }
    return false;
  }

  private boolean outOfRange(FieldCheck term, int token) {
    String advice =
        term.declared.has(ColumnFlag.STORED)
            ? TableFix.forNumber(term.path, term.declared, tape, token)
            : "declare a type that holds it, such as a wider decimal(p,s), or consent to rounding with the type rounded-double";
    Fault fault = Fault.strict(NumberRange.DOC, term.path, advice);
    add(
        rescued(fault, term.declared, token, /* keyStays= */ true),
        token,
        "has a number that " + term.declared.label() + " cannot hold exactly");
    return false;
  }

  private void add(Fault fault, int token, String predicate) {
    faults.add(
        fault,
        record,
        token,
        () -> (fault.path().isRoot() ? "a record" : fault.path()) + " " + predicate);
  }
}
