package dev.joist.converter.internal.job;

import dev.joist.converter.Codec;
import dev.joist.converter.internal.column.Column;
import dev.joist.converter.internal.file.ParquetFile;
import dev.joist.converter.internal.page.EncodedChunk;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;

/**
 * What a row group of the first pass lacks under the final schema.
 *
 * @param nulls the columns that can be made from what is written
 * @param reread the columns whose type changed, which need the input again
 */
record Shortfall(Span span, List<NullColumn> nulls, Set<Column> reread) {
  static Shortfall of(Span span, List<Column> columns) {
    List<NullColumn> nulls = new ArrayList<>();
    Set<Column> reread = new LinkedHashSet<>();
    for (Column column : columns) {
      if (span.group().rows() > 0 && !span.group().chunks().containsKey(column)) {
        NullColumn.of(column, span).ifPresentOrElse(nulls::add, () -> reread.add(column));
      }
    }
    return new Shortfall(span, nulls, reread);
  }

  /**
   * Returns whether what it lacks can go at the end of the file, apart from the rest. The first
   * column cannot: readers that split a file place a row group by where that column lies.
   */
  boolean canBeAppended(Column first) {
    return reread.isEmpty() && nulls.stream().noneMatch(missing -> missing.column().equals(first));
  }

  /** Starts to make the null columns, from the file of the first pass. */
  Map<Column, Future<EncodedChunk>> encodeNulls(Encoders encoders, ParquetFile file, Codec codec) {
    Map<Column, Future<EncodedChunk>> chunks = new LinkedHashMap<>();
    for (NullColumn missing : nulls) {
      chunks.put(
          missing.column(),
          encoders.submit(encoder -> missing.encode(encoder, file, span.group(), codec)));
    }
    return chunks;
  }

  /** Returns as much of a schema as the columns to reread need. */
  Type.Struct projection(Type.Struct schema) {
    Set<FieldPath> needed = new HashSet<>();
    for (Column column : reread) {
      for (int length = 1; length <= column.path().steps().size(); length++) {
        needed.add(new FieldPath(column.path().steps().subList(0, length)));
      }
    }
    return (Type.Struct) project(schema, FieldPath.ROOT, needed);
  }

  private static Type project(Type type, FieldPath path, Set<FieldPath> needed) {
    if (type instanceof Type.Struct struct) {
      return new Type.Struct(
          struct.fields().stream()
              .filter(field -> needed.contains(path.key(field.name())))
              .map(
                  field ->
                      new Type.Field(
                          field.name(), project(field.type(), path.key(field.name()), needed)))
              .toList());
    }
    if (type instanceof Type.ListOf list) {
      return new Type.ListOf(project(list.element(), path.element(), needed));
    }
    return type instanceof Type.MapOf map
        ? new Type.MapOf(project(map.value(), path.mapValue(), needed))
        : type;
  }
}
