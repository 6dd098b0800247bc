package dev.joist.converter.reader;

import static dev.joist.converter.internal.decode.UnreadableParquet.check;

import dev.joist.converter.column.Form;
import dev.joist.converter.column.LeafType;
import dev.joist.converter.internal.decode.UnreadableParquet;
import dev.joist.shaded.org.apache.parquet.format.ConvertedType;
import dev.joist.shaded.org.apache.parquet.format.FieldRepetitionType;
import dev.joist.shaded.org.apache.parquet.format.LogicalType;
import dev.joist.shaded.org.apache.parquet.format.SchemaElement;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the flat list of schema elements in a footer into a tree of {@link StoredField}s. It
 * follows Parquet's <a
 * href="https://parquet.apache.org/docs/file-format/types/logicaltypes/#backward-compatibility-rules">rules
 * for old layouts of lists and maps</a>.
 */
final class FooterSchema {
  /** The deepest nesting of schema elements. A level must fit in a byte. */
  private static final int DEEPEST = Byte.MAX_VALUE;

  private int columns;

  /** A schema element with its children. */
  private record Element(SchemaElement own, List<Element> children) {
    boolean isRepeated() {
      return own.getRepetition_type() == FieldRepetitionType.REPEATED;
    }

    boolean isLeaf() {
      return children.isEmpty();
    }

    /** Returns whether the element's only child is repeated, as in a list or a map. */
    boolean wrapsRepeated() {
      return children.size() == 1 && children.get(0).isRepeated();
    }
  }

  /** The names and levels of a field, as {@link StoredField} describes them. */
  private record Position(List<String> names, int definition, int repetition) {
    Position named(String name) {
      return new Position(
          Stream.concat(names.stream(), Stream.of(name)).toList(), definition, repetition);
    }

    Position optional() {
      return new Position(names, definition + 1, repetition);
    }

    Position entry() {
      return new Position(names, definition + 1, repetition + 1);
    }
  }

  private FooterSchema() {}

  /** Returns the root, which is a struct of the top-level fields. */
  static StoredField parse(List<SchemaElement> elements) {
    Iterator<SchemaElement> rest = elements.iterator();
    Element root = nest(rest, 0);
    check(!rest.hasNext(), "its schema has more fields than its groups count");
    return new FooterSchema().struct(root, new Position(List.of(), 0, 0));
  }

  private static Element nest(Iterator<SchemaElement> rest, int depth) {
    check(rest.hasNext(), "its schema has fewer fields than its groups count");
    if (depth > DEEPEST) {
      throw new UnreadableParquet("its fields are nested more than " + DEEPEST + " deep");
    }
    SchemaElement own = rest.next();
    List<Element> children = new ArrayList<>();
    while (children.size() < own.getNum_children()) {
      children.add(nest(rest, depth + 1));
    }
    check(
        depth == 0 || !children.isEmpty() || own.isSetType(),
        "its schema has a group without fields");
    return new Element(own, children);
  }

  /** Parses a struct's field, or an element, key or value that is a schema element of its own. */
  private StoredField field(Element element, Position at) {
    if (element.isRepeated()) {
      // A repeated field with no list around it is a list that cannot be null, of such elements.
      StoredField each = value(element, at.entry().named("element"));
      return container(element, at, Form.LIST, List.of(each));
    }
    boolean isRequired = element.own.getRepetition_type() == FieldRepetitionType.REQUIRED;
    return value(element, isRequired ? at : at.optional());
  }

  /** Parses an element whose own repetition is already counted in {@code at}. */
  private StoredField value(Element element, Position at) {
    SchemaElement own = element.own;
    if (element.isLeaf()) {
      LeafType type = StoredTypes.of(own);
      return make(element, at, Form.of(type), type, columns++, List.of());
    }
    LogicalType logical = own.isSetLogicalType() ? own.getLogicalType() : new LogicalType();
    ConvertedType converted = own.getConverted_type();
    if (element.wrapsRepeated() && (logical.isSetLIST() || converted == ConvertedType.LIST)) {
      return container(
          element, at, Form.LIST, List.of(elementOf(element, at.entry().named("element"))));
    }
    boolean isMap =
        logical.isSetMAP()
            || converted == ConvertedType.MAP
            || converted == ConvertedType.MAP_KEY_VALUE;
    return isMap && element.wrapsRepeated() ? map(element, at) : struct(element, at);
  }

  private StoredField elementOf(Element list, Position at) {
    Element repeated = list.children.get(0);
    String name = repeated.own.getName();
    boolean isTheElement =
        repeated.children.size() != 1
            || repeated.wrapsRepeated()
            || name.equals("array")
            || name.equals(list.own.getName() + "_tuple");
    return isTheElement ? value(repeated, at) : field(repeated.children.get(0), at);
  }

  /** Parses a map. One that has keys but no values is read as a list of its keys. */
  private StoredField map(Element map, Position at) {
    List<Element> parts = map.children.get(0).children;
    check(parts.size() == 1 || parts.size() == 2, "its schema has a map without a key and a value");
    if (parts.size() == 1) {
      return container(
          map, at, Form.LIST, List.of(field(parts.get(0), at.entry().named("element"))));
    }
    StoredField key = field(parts.get(0), at.entry().named("key"));
    StoredField value = field(parts.get(1), at.entry().named("value"));
    return container(map, at, Form.MAP, List.of(key, value));
  }

  private StoredField struct(Element struct, Position at) {
    int first = columns;
    List<StoredField> fields = new ArrayList<>();
    for (Element child : struct.children) {
      fields.add(field(child, at.named(child.own.getName())));
    }
    return make(struct, at, Form.STRUCT, null, first, fields);
  }

  private static StoredField container(
      Element element, Position at, Form form, List<StoredField> parts) {
    int first = parts.get(0).column();
    Position entry = at.entry();
    StoredField entries =
        new StoredField(
            at.names,
            OptionalInt.empty(),
            Form.ENTRIES,
            entry.definition,
            entry.repetition,
            null,
            first,
            /* isVariant= */ false,
            parts);
    return make(element, at, form, null, first, List.of(entries));
  }

  private static StoredField make(
      Element element,
      Position at,
      Form form,
      @Nullable LeafType type,
      int column,
      List<StoredField> children) {
    SchemaElement own = element.own;
    return new StoredField(
        at.names,
        own.isSetField_id() ? OptionalInt.of(own.getField_id()) : OptionalInt.empty(),
        form,
        at.definition,
        at.repetition,
        type,
        column,
        own.isSetLogicalType() && own.getLogicalType().isSetVARIANT(),
        children);
  }
}
