package dev.joist.inference.shape;

import dev.joist.core.Kind;
import dev.joist.core.text.Names;
import dev.joist.inference.JoistException;
import dev.joist.inference.Type;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses the names of the types that a user can declare, and says which JSON kinds of value, such
 * as number or string, each type accepts.
 */
public final class TypeNames {
  static final String ROUNDED_DOUBLE = "rounded-double";

  private static final Pattern DECIMAL =
      Pattern.compile("decimal\\( *(\\d{1,3}) *, *(\\d{1,3}) *\\)");

  private TypeNames() {}

  /**
   * Parses a type name given to {@code --type}, such as {@code decimal(10,2)}. The returned
   * declaration always allows null.
   */
  public static Declared parse(String name) {
    if (name.equals("map")) {
      return Declared.of(
          Declared.Form.MAP, Type.Scalar.JSON, EnumSet.of(Kind.OBJECT, Kind.NULL), Set.of());
    }
    if (name.equals(ROUNDED_DOUBLE)) {
      return Declared.of(
          Declared.Form.LEAF,
          Type.Scalar.DOUBLE,
          EnumSet.of(Kind.NUMBER, Kind.NULL),
          Set.of(Declared.Flag.ROUNDED));
    }
    Matcher decimal = DECIMAL.matcher(name);
    if (decimal.matches()) {
      return Declared.leaf(
          new Type.Decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2))));
    }
    List<String> names = new ArrayList<>(List.of("decimal(p,s)", "map", ROUNDED_DOUBLE));
    for (Type.Scalar scalar : Type.Scalar.values()) {
      if (scalar.toString().equals(name)) {
        return Declared.leaf(scalar);
      }
      names.add(scalar.toString());
    }
    throw new JoistException(Names.unknown("type", name, names));
  }

  /** Returns the kinds of value, null aside, that a column of a type can hold. */
  static Set<Kind> kindsOf(Type type) {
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
