package dev.joist.converter.reader;

import static java.util.Objects.requireNonNull;

import dev.joist.converter.column.FieldSpec;
import dev.joist.converter.column.Form;
import dev.joist.converter.column.LeafType;
import dev.joist.converter.internal.decode.StoredLeaf;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One field in the schema of a stored Parquet file. Lists and maps appear in the standard
 * three-level structure, whichever layout the file has: such a field has one child of the form
 * {@link Form#ENTRIES}, whose children are the element, or the key and the value.
 *
 * @param names the names on the path to the field, as in {@code [items, element, price]}. The
 *     entries of a list or map add no name.
 * @param definition the lowest definition level at which the field has a value
 * @param repetition how many lists and maps have an entry around the field's value
 * @param type the type of a leaf; null for any other field
 * @param column the index among the file's columns of this leaf, or of the first leaf below it
 * @param isVariant whether the struct holds a value in Parquet's binary encoding of variants
 */
public record StoredField(
    List<String> names,
    OptionalInt fieldId,
    Form form,
    int definition,
    int repetition,
    @Nullable LeafType type,
    int column,
    boolean isVariant,
    List<StoredField> children) {

  public String name() {
    return names.get(names.size() - 1);
  }

  /** Returns the field's path for a message, as in {@code items.element.price}. */
  String label() {
    return String.join(".", names);
  }

  /** Returns this field and all its descendants, parents first. */
  public Stream<StoredField> withDescendants() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(StoredField::withDescendants));
  }

  /** Describes a field that holds this field's values just as they are stored. */
  FieldSpec toSpec() {
    if (type != null) {
      return FieldSpec.leaf(name(), type);
    }
    if (form == Form.STRUCT) {
      return FieldSpec.struct(name(), children.stream().map(StoredField::toSpec).toList());
    }
    List<StoredField> parts = children.get(0).children;
    return form == Form.LIST
        ? FieldSpec.list(name(), parts.get(0).toSpec())
        : FieldSpec.map(name(), parts.get(0).toSpec(), parts.get(1).toSpec());
  }

  StoredField firstLeaf() {
    return type != null ? this : children.get(0).firstLeaf();
  }

  StoredLeaf toLeaf() {
    return new StoredLeaf(requireNonNull(type).physical(), definition, repetition);
  }
}
