package dev.joist.converter.layout;

import dev.joist.core.text.Option;
import dev.joist.core.text.Words;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Allowance;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.RecordCheck;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.typing.Typing;
import dev.joist.recipe.deletion.Deletions;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The partitioning and primary key of a conversion's output.
 *
 * @param orderBy the field that decides between records with the same primary key: the record with
 *     the greatest value is kept. If null, the last record is kept.
 * @param deleteWhen a condition on records, or null. A record that meets it deletes the row with
 *     the same primary key.
 */
public record Layout(
    Partitioning partitioning,
    List<FieldPath> primaryKey,
    @Nullable FieldPath orderBy,
    @Nullable String deleteWhen)
    implements Serializable {

  /**
   * Returns the path if it names a single value in each record. Throws {@link JoistException} if
   * the path names the whole record, or goes through all the elements of a list or all the values
   * of a map.
   */
  public static FieldPath checkSingle(FieldPath path, Option option) {
    if (path.isRoot() || !path.steps().stream().allMatch(FieldPath.Key.class::isInstance)) {
      throw new JoistException(
          option + " takes a field that a record has once, not '" + path + "'");
    }
    return path;
  }

  /**
   * Returns whether there are neither partitions nor a primary key, so that rows are simply written
   * in input order.
   */
  public boolean isPlain() {
    return !isPartitioned() && primaryKey.isEmpty();
  }

  public boolean isPartitioned() {
    return !partitioning.fields().isEmpty();
  }

  /** Returns the fields of the primary key, followed by the order-by field if there is one. */
  public List<FieldPath> keyAndOrder() {
    return Stream.concat(primaryKey.stream(), Stream.ofNullable(orderBy)).distinct().toList();
  }

  /**
   * Returns the checks that each record has its primary key and order-by fields, and usable
   * partition values.
   */
  public List<RecordCheck> checks(Declared declared, Typing.Times times, Allowance allowance) {
    if (primaryKey.isEmpty() && (orderBy != null || deleteWhen != null)) {
      throw new JoistException(
          (orderBy != null ? Option.ORDER_BY : Option.DELETE_WHEN)
              + " needs "
              + Option.PRIMARY_KEY.taking("FIELD"));
    }
    return isPlain()
        ? List.of()
        : Stream.concat(
                Stream.of(new KeysPresent(this)),
                partitioning.checks(declared, times, allowance).stream())
            .toList();
  }

  /**
   * Returns the input with each record that meets {@code deleteWhen} turned into a tombstone: a row
   * that only names a key to delete.
   */
  public Feed markDeletions(Feed feed) {
    return deleteWhen == null
        ? feed
        : new Feed(feed.sources(), Deletions.after(feed.reshaper(), deleteWhen, keyAndOrder()));
  }

  /**
   * Returns {@code written} with a count and a note of how many records were replaced or deleted
   * because of the primary key. Without a primary key, returns the result unchanged.
   *
   * @param kept how many rows were written
   * @param keys counts the distinct primary keys; called only if some record is a deletion
   * @param isUpsert whether the records were merged into an output that already has primary keys.
   *     An upsert gets no note if every record was written as a row.
   */
  public Result counted(
      Result written, Evidence evidence, long kept, LongSupplier keys, boolean isUpsert) {
    if (primaryKey.isEmpty()) {
      return written;
    }
    long tombstones = evidence.counts().tombstones();

    long deleted = tombstones == 0 ? 0 : keys.getAsLong() - kept;
    String note =
        Words.count(evidence.rows() - tombstones - kept, "record")
            + (tombstones > 0 ? " replaced or deleted by " : " replaced by ")
            + (orderBy == null ? "a later one" : "a newer one")
            + " with the same key";
    Result counted =
        written.withRows(
            Optional.of(new Result.Rows(kept, evidence.rows() - kept - deleted, deleted)));
    return kept == evidence.rows() && isUpsert
        ? counted
        : counted.withNote(
            tombstones > 0
                ? Words.count(tombstones, "record") + " met " + Option.DELETE_WHEN + "; " + note
                : note);
  }

  /**
   * Returns the schema of the data files, without any field that is stored only in directory names.
   */
  public Type.Struct ofFiles(Type.Struct schema) {
    return partitioning.ofFiles(schema);
  }
}
