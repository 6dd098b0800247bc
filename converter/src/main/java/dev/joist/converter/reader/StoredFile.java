package dev.joist.converter.reader;

import dev.joist.core.storage.StoragePath;
import dev.joist.shaded.org.apache.parquet.format.FieldRepetitionType;
import dev.joist.shaded.org.apache.parquet.format.FileMetaData;
import dev.joist.shaded.org.apache.parquet.format.SchemaElement;
import java.io.IOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;

/**
 * Reads single columns, by field id, from a table's Parquet data file. Any writer may have written
 * the file.
 */
public final class StoredFile {
  private final StoragePath path;
  private final FileMetaData footer;
  private final Map<Integer, ColumnCursor.Leaf> byId = new HashMap<>();
  private int leaves;

  public StoredFile(StoragePath path, long size) throws IOException {
    this.path = path;
    footer =
        ExistingFile.footer(path, size, /* skipRowGroups= */ false)
            .orElseThrow(() -> new IOException("it is not Parquet, or is damaged"));
    Iterator<SchemaElement> elements = footer.getSchema().iterator();
    indexChildren(elements.next(), 0, elements);
  }

  public long rows() {
    return footer.getNum_rows();
  }

  public boolean hasFieldIds() {
    return !byId.isEmpty();
  }

  public boolean hasColumn(int fieldId) {
    return byId.containsKey(fieldId);
  }

  /**
   * Opens a column, which must not be inside a list or map. If the file lacks the column, all its
   * values are null.
   */
  public ColumnCursor open(int fieldId) {
    return new ColumnCursor(path, footer.getRow_groups().iterator(), byId.get(fieldId));
  }

  private void indexChildren(SchemaElement group, int definition, Iterator<SchemaElement> rest) {
    for (int i = 0; i < group.getNum_children(); i++) {
      SchemaElement child = rest.next();
      int own = definition + (child.getRepetition_type() == FieldRepetitionType.REQUIRED ? 0 : 1);
      if (child.isSetType() && child.isSetField_id()) {
        byId.put(child.getField_id(), new ColumnCursor.Leaf(leaves, child, own));
      }
      leaves += child.isSetType() ? 1 : 0;
      indexChildren(child, own, rest);
    }
  }
}
