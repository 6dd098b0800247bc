package dev.joist.converter.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.source.FileChoice;
import dev.joist.core.text.Option;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Allowance;
import dev.joist.inference.scan.RecordCheck;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.shape.TypeQueries;
import dev.joist.inference.typing.Site;
import dev.joist.inference.typing.Typing;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Hive-style partitioning: one level of directories called NAME=VALUE for each partition field. */
public record HiveLayout(List<Partition> levels) implements Partitioning {
  @Override
  public List<FieldPath> fields() {
    return levels.stream().map(Partition::field).toList();
  }

  @Override
  public Namer namer(Type.Struct schema) {
    return new Directories(levels);
  }

  @Override
  public boolean canName(Site record) {
    return levels.stream().allMatch(level -> canName(level, record));
  }

  @Override
  public List<FieldPath> typedFields() {
    return List.of();
  }

  @Override
  public Type.Struct ofFiles(Type.Struct schema) {
    List<String> moved =
        levels.stream().filter(level -> level.unit() == null).map(Partition::column).toList();
    return new Type.Struct(
        schema.fields().stream().filter(field -> !moved.contains(field.name())).toList());
  }

  @Override
  public List<RecordCheck> checks(Declared declared, Typing.Times times, Allowance allowance) {
    for (Partition level : levels) {
      if (level.buckets() > 0) {
        throw new JoistException(
            Option.PARTITION_BY.givenAs(level) + " is for tables, and cannot name directories");
      }
    }
    return List.of(new PartitionValues(levels, declared, times, allowance));
  }

  @Override
  public void checkFits(Type.Struct schema) {
    Set<String> columns = new HashSet<>();
    ofFiles(schema).fields().forEach(field -> columns.add(field.name().toLowerCase(Locale.ROOT)));
    if (columns.isEmpty()) {
      throw new JoistException(Option.PARTITION_BY + " leaves no column for the files");
    }
    for (Partition partition : levels) {
      partition.checkFits(schema);
      if (FileChoice.isHidden(partition.column())) {
        throw new JoistException(
            Option.PARTITION_BY.givenAs(partition)
                + " makes directories that readers pass over, as their names start with _ or a dot; rename the field in a recipe");
      }
      // Check that the directory name for a null value is not too long. Hive's placeholder for null
      // is longer than any number or time, so this check covers those values too.
      if (partition.directory(Partition.NULL_NAME).getBytes(UTF_8).length
          > Partition.LONGEST_NAME) {
        throw new JoistException(
            Option.PARTITION_BY.givenAs(partition)
                + " makes names too long for a directory; rename the field in a recipe");
      }
      if (!columns.add(partition.column().toLowerCase(Locale.ROOT))) {
        throw new JoistException(
            Option.PARTITION_BY.givenAs(partition)
                + " makes a second column called "
                + partition.column());
      }
    }
  }

  /**
   * Returns whether directory names can be computed for this partition field before the schema is
   * final. They can, unless the type inferred so far is one that partitions do not allow. Under
   * every allowed type, the name depends only on the field's value.
   */
  private static boolean canName(Partition partition, Site record) {
    Site site = record;
    for (FieldPath.Step step : partition.field().steps()) {
      if (!TypeQueries.isStruct(site.type())) {
        return site.basis() == Site.Basis.UNTYPED;
      }
      FieldPath path = site.path().then(step);
      Optional<Site> child =
          site.children().stream().filter(field -> field.path().equals(path)).findFirst();
      if (child.isEmpty()) {
        return true;
      }
      site = child.get();
    }
    return site.shape().kinds().isEmpty() || partition.takes(site.type());
  }
}
