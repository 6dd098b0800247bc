package dev.joist.inference.shape;

import static java.util.Objects.requireNonNull;

import dev.joist.core.Kind;
import dev.joist.core.tape.TimeText;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/**
 * The declared type of one field path and of the paths below it. A declaration comes from a
 * contract (a JSON Schema) or from an option such as {@code --type}.
 *
 * @param leaf the type of a {@link Form#LEAF}
 * @param kinds the JSON kinds that a value may have, including null if the field is nullable
 * @param members a struct's keys in column order; for a list or map, one entry under {@link #ENTRY}
 * @param constraints the parts of the contract that only a JSON Schema validator can check
 * @param wildcards the types declared with patterns such as {@code **.id}. A pattern applies to a
 *     matching path below this one, unless {@code members} declares that path explicitly
 */
public record Declared(
    Form form,
    Type leaf,
    Set<Kind> kinds,
    Set<Mark> flags,
    Map<String, Declared> members,
    Set<String> required,
    List<Constraint> constraints,
    WildcardTypes wildcards)
    implements Serializable {
  /** The absence of a declaration: the path's type is inferred. */
  public static final Declared NOTHING =
      of(Form.NOTHING, Type.Scalar.JSON, EnumSet.allOf(Kind.class), Set.of());

  public static final String ENTRY = "";

  /** Whether the path is declared as a leaf, struct, list or map, or is not declared. */
  public enum Form {
    NOTHING,
    LEAF,
    STRUCT,
    LIST,
    MAP
  }

  /**
   * A property of a declaration. Other modules can define their own marks, which this module keeps
   * but ignores.
   */
  public interface Mark extends Serializable {}

  /** The marks that inference and contracts use. */
  public enum Flag implements Mark {
    /**
     * The path is only the parent of a declared field. For example, {@code --type a.b=int64}
     * implies that {@code a} is a struct. The other fields of {@code a} are still inferred.
     */
    IMPLIED,
    /** A number may be rounded to the nearest double. */
    ROUNDED,
    /** A number must be whole. */
    INTEGRAL,
    /**
     * The user asked for the type of this very field, as with {@code --type}. A table's column then
     * changes to it.
     */
    REQUESTED,
    /**
     * A time must be in UTC, unless it may be {@link #CUT}. That is what inference asks of a
     * timestamp.
     */
    UTC_ONLY,

    /** A time must be spelled as RFC 3339 has it. */
    RFC_3339,
    /** A time may be truncated to the fractional digits of a second that its type can hold. */
    CUT,
    /**
     * The field's JSON Schema has no {@code type} keyword, so the type is assumed from its other
     * keywords.
     */
    ASSUMED,
    /**
     * The field's JSON Schema permits several types, such as string and number. Such a field can be
     * stored only as JSON text, and the user must opt in by declaring it as JSON or by allowing
     * mixed types.
     */
    UNSETTLED,
    /** The field is stored as JSON text only because no value has ever shown its type. */
    UNTYPED,
    /**
     * The field keeps its declared column position, ahead of all columns that are inferred from the
     * input.
     */
    PLACED,
    /** The struct has declared members, and also takes other keys. */
    OPEN,
    /**
     * The field is the rescue column, which Joist adds to keep the values that fit no other column.
     * The input has no such field.
     */
    RESCUE,
    /**
     * The entries of this list or map have different JSON Schemas, as in a tuple of a string and a
     * number. The single member under {@link Declared#ENTRY} cannot express that, so it only gives
     * the column type that stores all entries. The per-entry schemas are in the {@code constraints}
     * of the list or map itself.
     */
    VARIED
  }

  /**
   * A part of the contract that a value must satisfy, as a JSON Schema with no {@code $ref}.
   *
   * @param place the schema's location in the contract
   * @param appliesToNull false if null values skip this schema, as when the contract permits null
   *     in another branch of an {@code anyOf}
   */
  public record Constraint(Map<String, Object> schema, String place, boolean appliesToNull)
      implements Serializable {}

  /** Creates a declaration with no types from {@code **} patterns. */
  public Declared(
      Form form,
      Type leaf,
      Set<Kind> kinds,
      Set<Mark> flags,
      Map<String, Declared> members,
      Set<String> required,
      List<Constraint> constraints) {
    this(form, leaf, kinds, flags, members, required, constraints, WildcardTypes.NONE);
  }

  /** Returns a declaration with nothing below it. */
  public static Declared of(Form form, Type leaf, Set<Kind> kinds, Set<Mark> flags) {
    return new Declared(form, leaf, kinds, flags, Map.of(), Set.of(), List.of());
  }

  /** Returns a nullable field of a scalar or decimal type. */
  public static Declared leaf(Type type) {
    Set<Kind> kinds = TypeNames.kindsOf(type);
    kinds.add(Kind.NULL);
    return of(
        Form.LEAF, type, kinds, TypeQueries.isInteger(type) ? Set.of(Flag.INTEGRAL) : Set.of());
  }

  public boolean has(Mark flag) {
    return flags.contains(flag);
  }

  public boolean isNullable() {
    return kinds.contains(Kind.NULL);
  }

  /**
   * Returns whether this is a struct whose fields are all declared, so that any other key is an
   * unknown field.
   */
  public boolean isClosed() {
    return form == Form.STRUCT && !has(Flag.IMPLIED) && !has(Flag.OPEN);
  }

  public boolean isJson() {
    return form == Form.LEAF && TypeQueries.isJson(leaf);
  }

  /** Returns the key of a record's {@link Flag#RESCUE} column, if it has one. */
  public Optional<String> rescueColumn() {
    return members.keySet().stream()
        .filter(key -> requireNonNull(members.get(key)).has(Flag.RESCUE))
        .findFirst();
  }

  /**
   * Returns the date and time formats that a string in this field may have, as a bit set of {@link
   * TimeText} constants.
   */
  public int timeForms() {
    int forms = TimeForms.of(leaf);
    if (has(Flag.CUT) && !TypeQueries.isDate(leaf)) {
      forms |= TimeText.FINE;
    }
    if (has(Flag.UTC_ONLY) && !has(Flag.CUT) && TimeForms.isTime(leaf)) {
      forms &= ~TimeText.OFFSET;
    }
    return has(Flag.RFC_3339) ? forms & ~TimeText.LOOSE : forms;
  }

  /**
   * Returns a copy that permits truncating fractional seconds which the column type cannot hold. It
   * sets {@link Flag#CUT} on every date or time at or below this path.
   */
  public Declared cuttingTimes() {
    Map<String, Declared> cut = new LinkedHashMap<>(members);
    cut.replaceAll((key, member) -> member.cuttingTimes());
    return new Declared(
        form,
        leaf,
        kinds,
        TimeForms.isTime(leaf) ? flagsAnd(Flag.CUT) : flags,
        cut,
        required,
        constraints,
        wildcards.changed(Declared::cuttingTimes));
  }

  /** Returns a copy of this declaration with one more flag. */
  public Declared and(Mark flag) {
    return new Declared(
        form, leaf, kinds, flagsAnd(flag), members, required, constraints, wildcards);
  }

  /** Returns a copy of this declaration that lacks a flag. */
  public Declared without(Mark flag) {
    Set<Mark> fewer = new HashSet<>(flags);
    return fewer.remove(flag)
        ? new Declared(form, leaf, kinds, fewer, members, required, constraints, wildcards)
        : this;
  }

  private Set<Mark> flagsAnd(Mark flag) {
    Set<Mark> more = new HashSet<>(Set.of(flag));
    more.addAll(flags);
    return more;
  }

  /**
   * Returns the declaration of the key, element or map value that the path step names. If this
   * field is stored as JSON text, returns this declaration, since the text includes all nested
   * values.
   */
  public Declared child(FieldPath.Step step) {
    if (isJson()) {
      return this;
    }
    Declared member =
        form == formWith(step) ? members.getOrDefault(nameOf(step), NOTHING) : NOTHING;
    if (wildcards.isEmpty()) {
      return member;
    }
    WildcardTypes below = wildcards.after(step);
    return (member.form == Form.NOTHING ? below.match().orElse(member) : member)
        .withWildcards(below);
  }

  /** Returns a copy of this declaration with other members. */
  public Declared withMembers(Map<String, Declared> others) {
    return new Declared(form, leaf, kinds, flags, others, required, constraints, wildcards)
        .requiringOnly(others::containsKey);
  }

  /** Returns a copy in which each member is replaced by a function of its path step and itself. */
  public Declared withEachMember(BiFunction<FieldPath.Step, Declared, Declared> change) {
    Map<String, Declared> changed = new LinkedHashMap<>();
    stepsDown()
        .forEach(
            step ->
                changed.put(
                    nameOf(step), change.apply(step, requireNonNull(members.get(nameOf(step))))));
    return withMembers(changed);
  }

  /**
   * Returns the member at a path. Unlike {@link #at}, this finds nothing inside JSON text, and
   * follows no pattern.
   */
  public Optional<Declared> memberAt(FieldPath path) {
    Declared found = this;
    for (FieldPath.Step step : path.steps()) {
      found = found.form == formWith(step) ? found.members.get(nameOf(step)) : null;
      if (found == null) {
        return Optional.empty();
      }
    }
    return Optional.of(found);
  }

  /**
   * Returns whether this declaration and a type are the same leaf, or containers of the same form.
   */
  public boolean hasFormOf(Type type) {
    return switch (type.form()) {
      case LEAF -> form == Form.LEAF && leaf.equals(type);
      case STRUCT -> form == Form.STRUCT;
      case LIST -> form == Form.LIST;
      case MAP -> form == Form.MAP;
    };
  }

  /** Returns a copy that requires only those of its required keys that pass a test. */
  public Declared requiringOnly(Predicate<String> test) {
    Set<String> stillRequired = new LinkedHashSet<>(required);
    stillRequired.removeIf(test.negate());
    return new Declared(form, leaf, kinds, flags, members, stillRequired, constraints, wildcards);
  }

  public Declared withWildcards(WildcardTypes wildcards) {
    return new Declared(form, leaf, kinds, flags, members, required, constraints, wildcards);
  }

  /**
   * Returns the path step to each declared member: a key, the list's elements or the map's values.
   */
  public List<FieldPath.Step> stepsDown() {
    return members.keySet().stream()
        .<FieldPath.Step>map(
            key ->
                form == Form.STRUCT
                    ? new FieldPath.Key(key)
                    : form == Form.LIST ? FieldPath.Each.ELEMENT : FieldPath.Each.MAP_VALUE)
        .toList();
  }

  /** Returns the declaration at a path relative to this one. */
  public Declared at(FieldPath path) {
    Declared found = this;
    for (FieldPath.Step step : path.steps()) {
      found = found.child(step);
    }
    return found;
  }

  /**
   * Returns a copy in which {@code field} is declared at the relative path {@code steps}. That
   * field is also removed from its parent's {@code required} keys.
   */
  public Declared with(List<FieldPath.Step> steps, Declared field) {
    if (steps.isEmpty()) {
      return retyped(field);
    }
    FieldPath.Step step = steps.get(0);
    Form needed = formWith(step);
    Set<Kind> container = EnumSet.of(needed == Form.LIST ? Kind.LIST : Kind.OBJECT, Kind.NULL);
    Declared base = form == needed ? this : of(needed, leaf, container, Set.of(Flag.IMPLIED));
    String name = nameOf(step);
    Map<String, Declared> changed = new LinkedHashMap<>(base.members);
    changed.put(name, base.child(step).with(steps.subList(1, steps.size()), field));
    Set<String> stillRequired = new LinkedHashSet<>(base.required);
    if (steps.size() == 1) {
      stillRequired.remove(name);
    }
    return new Declared(
        needed, leaf, base.kinds, base.flags, changed, stillRequired, base.constraints, wildcards);
  }

  /**
   * Returns the name of the declared type for a message, such as {@code int64} or {@code struct}.
   */
  public String label() {
    return form != Form.LEAF
        ? form.name().toLowerCase(Locale.ROOT)
        : NarrowType.of(this)
            .map(NarrowType::toString)
            .orElse(has(Flag.ROUNDED) ? TypeNames.ROUNDED_DOUBLE : leaf.toString());
  }

  /** Returns the declared type, or empty if any part of it is left to inference. */
  public Optional<Type> type() {
    List<Type.Field> parts = new ArrayList<>();
    members.forEach(
        (key, member) -> member.type().ifPresent(type -> parts.add(new Type.Field(key, type))));
    if (form != Form.LEAF
        && (has(Flag.IMPLIED)
            || has(Flag.OPEN)
            || parts.isEmpty()
            || parts.size() < members.size())) {
      return Optional.empty();
    }
    return switch (form) {
      case NOTHING -> Optional.empty();
      case LEAF -> Optional.of(leaf);
      case STRUCT -> Optional.of(new Type.Struct(parts));
      case LIST -> Optional.of(new Type.ListOf(parts.get(0).type()));
      case MAP -> Optional.of(new Type.MapOf(parts.get(0).type()));
    };
  }

  /**
   * Overrides this declaration's type with the type of {@code field}. If both declarations have the
   * same {@link Form}, the existing constraints and members are kept. For example, declaring a map
   * as a map again keeps the type of its values. If the forms differ, returns {@code field}
   * unchanged.
   */
  private Declared retyped(Declared field) {
    if (field.equals(this) || form != field.form) {
      return field;
    }
    List<Constraint> besideNull =
        constraints.stream().map(old -> new Constraint(old.schema, old.place, false)).toList();
    Set<Kind> permitted = EnumSet.of(Kind.NULL);
    permitted.addAll(has(Flag.UNSETTLED) && field.isJson() ? kinds : field.kinds);
    return new Declared(form, field.leaf, permitted, field.flags, members, required, besideNull);
  }

  private static Form formWith(FieldPath.Step step) {
    return step instanceof FieldPath.Key
        ? Form.STRUCT
        : step == FieldPath.Each.ELEMENT ? Form.LIST : Form.MAP;
  }

  private static String nameOf(FieldPath.Step step) {
    return step instanceof FieldPath.Key key ? key.name() : ENTRY;
  }
}
