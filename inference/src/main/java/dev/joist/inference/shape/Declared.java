package dev.joist.inference.shape;

import dev.joist.core.Kind;
import dev.joist.core.tape.TimeText;
import dev.joist.core.text.Names;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Type;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a contract, or the user, says about one path and those below it.
 *
 * @param leaf the type of a {@link Form#LEAF}
 * @param kinds the kinds of value that it may have, null among them if it is nullable
 * @param members a struct's keys in column order; for a list or map, one entry under {@link #ENTRY}
 * @param constraints the keywords that only a JSON Schema validator can check
 * @param floating the types of paths below it that its members leave open
 */
public record Declared(
    Form form,
    Type leaf,
    Set<Kind> kinds,
    Set<Flag> flags,
    Map<String, Declared> members,
    Set<String> required,
    List<Constraint> constraints,
    FloatingTypes floating)
    implements Serializable {
  /** Leaves a path to inference. */
  public static final Declared NOTHING =
      of(Form.NOTHING, Type.Scalar.JSON, EnumSet.allOf(Kind.class), Set.of());

  public static final String ENTRY = "";

  private static final String ROUNDED_DOUBLE = "rounded-double";
  private static final Pattern DECIMAL =
      Pattern.compile("decimal\\( *(\\d{1,3}) *, *(\\d{1,3}) *\\)");

  /** What sort of thing is declared. */
  public enum Form {
    NOTHING,
    LEAF,
    STRUCT,
    LIST,
    MAP
  }

  /** The finer points. */
  public enum Flag {
    /** It is declared only as the way to a field below it. All else about it is inferred. */
    IMPLIED,
    /** A number may be rounded to its double. */
    ROUNDED,
    /** A number must be whole. */
    INTEGRAL,
    /** A time must be spelled as RFC 3339 has it. */
    RFC_3339,
    /** A time may lose the digits that its type cannot hold. */
    CUT,
    /** The contract does not say what kind it is, but its other keywords suggest one. */
    ASSUMED,
    /**
     * Its entries' schemas differ by position or key, and its constraints hold them all. The
     * declaration of an entry says what the column can store.
     */
    VARIED
  }

  /**
   * A JSON Schema with no references.
   *
   * @param place where in the contract it stands
   * @param appliesToNull false if null has a branch of its own
   */
  public record Constraint(Map<String, Object> schema, String place, boolean appliesToNull)
      implements Serializable {}

  /** Creates a declaration with no floating types. */
  public Declared(
      Form form,
      Type leaf,
      Set<Kind> kinds,
      Set<Flag> flags,
      Map<String, Declared> members,
      Set<String> required,
      List<Constraint> constraints) {
    this(form, leaf, kinds, flags, members, required, constraints, FloatingTypes.NONE);
  }

  /** Returns a declaration with nothing below it. */
  public static Declared of(Form form, Type leaf, Set<Kind> kinds, Set<Flag> flags) {
    return new Declared(form, leaf, kinds, flags, Map.of(), Set.of(), List.of());
  }

  /** Reads a type as {@code --type} spells it. The field is nullable. */
  public static Declared parse(String name) {
    if (name.equals("map")) {
      return of(Form.MAP, Type.Scalar.JSON, EnumSet.of(Kind.OBJECT, Kind.NULL), Set.of());
    }
    if (name.equals(ROUNDED_DOUBLE)) {
      return of(
          Form.LEAF, Type.Scalar.DOUBLE, EnumSet.of(Kind.NUMBER, Kind.NULL), Set.of(Flag.ROUNDED));
    }
    Matcher decimal = DECIMAL.matcher(name);
    if (decimal.matches()) {
      return leaf(
          new Type.Decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2))));
    }
    List<String> names = new ArrayList<>(List.of("decimal(p,s)", "map", ROUNDED_DOUBLE));
    for (Type.Scalar scalar : Type.Scalar.values()) {
      if (scalar.toString().equals(name)) {
        return leaf(scalar);
      }
      names.add(scalar.toString());
    }
    throw new JoistException(Names.unknown("type", name, names));
  }

  /** Returns a nullable field of a scalar or decimal type. */
  public static Declared leaf(Type type) {
    Set<Kind> kinds = kindsOf(type);
    kinds.add(Kind.NULL);
    return of(Form.LEAF, type, kinds, type == Type.Scalar.INT64 ? Set.of(Flag.INTEGRAL) : Set.of());
  }

  public boolean has(Flag flag) {
    return flags.contains(flag);
  }

  public boolean isNullable() {
    return kinds.contains(Kind.NULL);
  }

  /** Returns whether it is a struct whose other keys are unknown fields. */
  public boolean isClosed() {
    return form == Form.STRUCT && !has(Flag.IMPLIED);
  }

  public boolean isJson() {
    return form == Form.LEAF && leaf == Type.Scalar.JSON;
  }

  /** Returns the forms of {@link TimeText} that a string here may have. */
  public int timeForms() {
    int forms = TimeForms.of(leaf);
    if (has(Flag.CUT) && leaf != Type.Scalar.DATE) {
      forms |= TimeText.FINE;
    }
    return has(Flag.RFC_3339) ? forms & ~TimeText.LOOSE : forms;
  }

  /** Returns it with the consent to cut every time at or below it. */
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
        floating.changed(Declared::cuttingTimes));
  }

  private Set<Flag> flagsAnd(Flag flag) {
    Set<Flag> more = EnumSet.of(flag);
    more.addAll(flags);
    return more;
  }

  /** Returns what is declared one step down. All that a JSON value holds is JSON. */
  public Declared child(FieldPath.Step step) {
    if (isJson()) {
      return this;
    }
    Declared member =
        form == formWith(step) ? members.getOrDefault(nameOf(step), NOTHING) : NOTHING;
    if (floating.isEmpty()) {
      return member;
    }
    FloatingTypes below = floating.after(step);
    return (member.form == Form.NOTHING ? below.match().orElse(member) : member)
        .withFloating(below);
  }

  public Declared withFloating(FloatingTypes floating) {
    return new Declared(form, leaf, kinds, flags, members, required, constraints, floating);
  }

  /** Returns the step that leads to each of its members. */
  public List<FieldPath.Step> stepsDown() {
    return members.keySet().stream()
        .<FieldPath.Step>map(
            key ->
                form == Form.STRUCT
                    ? new FieldPath.Key(key)
                    : form == Form.LIST ? FieldPath.Each.ELEMENT : FieldPath.Each.MAP_VALUE)
        .toList();
  }

  /** Returns what is declared at a path below it. */
  public Declared at(FieldPath path) {
    Declared found = this;
    for (FieldPath.Step step : path.steps()) {
      found = found.child(step);
    }
    return found;
  }

  /** Returns this with another declaration at a path below it, where it is not required. */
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
        needed, leaf, base.kinds, base.flags, changed, stillRequired, base.constraints, floating);
  }

  /** Returns its type as a message names it. */
  public String label() {
    return form != Form.LEAF
        ? form.name().toLowerCase(Locale.ROOT)
        : has(Flag.ROUNDED) ? ROUNDED_DOUBLE : leaf.toString();
  }

  /** Returns its type; empty if any part of that is left to inference. */
  public Optional<Type> type() {
    List<Type.Field> parts = new ArrayList<>();
    members.forEach(
        (key, member) -> member.type().ifPresent(type -> parts.add(new Type.Field(key, type))));
    if (form != Form.LEAF
        && (has(Flag.IMPLIED) || parts.isEmpty() || parts.size() < members.size())) {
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

  /** A new type takes nothing from a field's constraints, nor from a map the type of its values. */
  private Declared retyped(Declared field) {
    if (field.equals(this) || form != field.form) {
      return field;
    }
    List<Constraint> besideNull =
        constraints.stream().map(old -> new Constraint(old.schema, old.place, false)).toList();
    return new Declared(form, field.leaf, field.kinds, field.flags, members, required, besideNull);
  }

  private static Form formWith(FieldPath.Step step) {
    return step instanceof FieldPath.Key
        ? Form.STRUCT
        : step == FieldPath.Each.ELEMENT ? Form.LIST : Form.MAP;
  }

  private static String nameOf(FieldPath.Step step) {
    return step instanceof FieldPath.Key key ? key.name() : ENTRY;
  }

  /** Returns the kinds of value, null aside, that a column of a type can hold. */
  private static Set<Kind> kindsOf(Type type) {
    return type.accept(
        new Type.Visitor<Set<Kind>>() {
          @Override
          public Set<Kind> scalar(Type.Scalar scalar) {
            return switch (scalar) {
              case BOOLEAN -> EnumSet.of(Kind.BOOLEAN);
              case INT64, DOUBLE -> EnumSet.of(Kind.NUMBER);
              case DATE,
                  LOCAL_TIMESTAMP,
                  TIMESTAMP,
                  LOCAL_TIMESTAMP_NANOS,
                  TIMESTAMP_NANOS,
                  STRING ->
                  EnumSet.of(Kind.STRING);
              case JSON -> EnumSet.allOf(Kind.class);
            };
          }

          @Override
          public Set<Kind> decimal(Type.Decimal decimal) {
            return EnumSet.of(Kind.NUMBER);
          }

          @Override
          public Set<Kind> list(Type.ListOf list) {
            return EnumSet.of(Kind.LIST);
          }

          @Override
          public Set<Kind> map(Type.MapOf map) {
            return EnumSet.of(Kind.OBJECT);
          }

          @Override
          public Set<Kind> struct(Type.Struct struct) {
            return EnumSet.of(Kind.OBJECT);
          }
        });
  }
}
