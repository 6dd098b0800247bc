package dev.joist.converter.layout;

import static java.util.stream.Collectors.joining;

import dev.joist.core.text.Option;
import dev.joist.core.text.Quoting;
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

  public boolean hasKey() {
    return !primaryKey.isEmpty();
  }

  public Layout withoutPartitions() {
    return new Layout(new HiveLayout(List.of()), primaryKey, orderBy, deleteWhen);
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
   * Returns how many of an input's rows are kept, replaced and deleted, given how many records win
   * their key, and how many of those are deletions.
   */
  public static Result.Rows rowsOf(Evidence evidence, long winners, long deletions) {
    return new Result.Rows(winners - deletions, evidence.rows() - winners, deletions);
  }

  /** What a run does with the rows that are kept. It decides what {@link #counted} says. */
  public enum Use {
    VALIDATION,
    NEW_OUTPUT,
    UPSERT
  }

  /**
   * Returns a result with the counts of its rows, and a note of how many records were replaced or
   * deleted because of the primary key. Without a primary key, or with errors, returns the result
   * unchanged.
   */
  public Result counted(Result result, Evidence evidence, Result.Rows rows, Use use) {
    if (!hasKey() || !result.ok()) {
      return result;
    }
    long tombstones = evidence.counts().tombstones();
    long lost = evidence.rows() - tombstones - rows.kept();
    String note =
        (tombstones > 0
                ? Words.count(tombstones, "record") + " met " + Option.DELETE_WHEN + "; "
                : "")
            + Words.count(lost, "record")
            + (tombstones > 0 ? " replaced or deleted by " : " replaced by ")
            + (orderBy == null ? "a later one" : "a newer one")
            + " with the same key"
            + (use == Use.VALIDATION && lost > 0 && tombstones == 0
                ? "; " + uniqueOption() + " makes a repeated key an error"
                : "");
    Result counted = result.withRows(Optional.of(rows));
    return rows.kept() == evidence.rows() && use != Use.NEW_OUTPUT
        ? counted
        : counted.withNote(note);
  }

  private String uniqueOption() {
    return Option.either(
        "--unique "
            + Quoting.shell(primaryKey.stream().map(FieldPath::toString).collect(joining(","))),
        "Converter.Builder.unique");
  }

  /**
   * Returns the schema of the data files, without any field that is stored only in directory names.
   */
  public Type.Struct ofFiles(Type.Struct schema) {
    return partitioning.ofFiles(schema);
  }
}
