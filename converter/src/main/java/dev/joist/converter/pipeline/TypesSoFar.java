package dev.joist.converter.pipeline;

import dev.joist.converter.column.Node;
import dev.joist.converter.layout.Layout;
import dev.joist.inference.Type;
import dev.joist.inference.scan.EvidenceMerger;
import dev.joist.inference.shape.Shape;
import dev.joist.inference.typing.Site;
import dev.joist.inference.typing.Typing;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The types of the rows that a scan has merged so far. They are cached, because most chunks of
 * input do not change them.
 */
final class TypesSoFar {
  private final Typing typing;
  private final Function<Type.Struct, Node> drafts;
  private final Layout layout;
  private @Nullable Site record;
  private @Nullable Shape typedShape;
  private boolean hasTooManyColumns;
  private Type.Struct schemaOfColumns = new Type.Struct(List.of());
  private Node columns = Node.of(schemaOfColumns);

  /**
   * @param drafts gives the column tree of a schema
   */
  TypesSoFar(Typing typing, Layout layout, Function<Type.Struct, Node> drafts) {
    this.typing = typing;
    this.layout = layout;
    this.drafts = drafts;
  }

  /**
   * Brings the types up to date, and returns those of the record. They stay valid as long as {@link
   * EvidenceMerger#stableShape} returns the same object.
   */
  Site update(EvidenceMerger soFar) {
    Shape stable = soFar.stableShape().orElse(null);
    if (record == null || stable == null || stable != typedShape) {
      record = typing.resolve(soFar.evidence());
      typedShape = stable == null || stable.hasManyKeys() ? null : stable;
      hasTooManyColumns = record.hasTooManyColumns();
      Type.Struct schema = layout.ofFiles((Type.Struct) record.type());
      if (!schema.equals(schemaOfColumns) && !hasTooManyColumns) {
        schemaOfColumns = schema;
        columns = drafts.apply(schema);
      }
    }
    return record;
  }

  /**
   * Returns the column tree. The same instance is returned while the schema is unchanged, so that
   * the column buffers built for that tree can be reused.
   */
  Node columns() {
    return columns;
  }

  boolean hasTooManyColumns() {
    return hasTooManyColumns;
  }
}
