package dev.joist.converter.layout;

import static java.util.stream.Collectors.joining;

import dev.joist.converter.key.Key;
import dev.joist.converter.key.Order;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The partitioning and key of a conversion's output.
 *
 * @param order the fields that decide between records with the same key, the most important first.
 *     Without any, the last record is kept
 * @param deleteWhen a condition on rows, or null. A row that meets it is not kept, and deletes the
 *     earlier rows with its key
 */
public record Layout(
    Partitioning partitioning, Key key, List<Order> order, @Nullable String deleteWhen)
    implements Serializable {
  /** The layout that writes all rows as they come. */
  public static final Layout PLAIN =
      new Layout(new HiveLayout(List.of()), Key.NONE, List.of(), null);

  /** What a run does with the rows that are kept. It decides what {@link #counted} says. */
  public enum Use {
    VALIDATION,
    NEW_OUTPUT,
    UPSERT
  }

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
   * Returns how many of an input's rows are kept, replaced and deleted, given how many are kept and
   * how many keys are left without a row.
   */
  public static Result.Rows rowsOf(Evidence evidence, long kept, long deleted) {
    return new Result.Rows(kept, evidence.rows() - kept - deleted, deleted);
  }

  /**
   * Returns whether there are neither partitions nor a key, so that rows are simply written in
   * input order.
   */
  public boolean isPlain() {
    return !isPartitioned() && !hasKey();
  }

  public boolean hasKey() {
    return !key.isEmpty();
  }

  public boolean isPartitioned() {
    return !partitioning.fields().isEmpty();
  }

  public Layout with(Partitioning other) {
    return new Layout(other, key, order, deleteWhen);
  }

  public Layout withoutPartitions() {
    return with(PLAIN.partitioning);
  }

  public List<FieldPath> orderFields() {
    return order.stream().map(Order::field).toList();
  }

  /** Returns the fields of the key, followed by the order-by fields. */
  public List<FieldPath> keyAndOrder() {
    return Stream.concat(key.fields().stream(), orderFields().stream()).distinct().toList();
  }

  /**
   * Returns the checks that each record has its key and order-by fields, and usable partition
   * values.
   */
  public List<RecordCheck> checks(Declared declared, Typing.Times times, Allowance allowance) {
    if (!hasKey() && (!order.isEmpty() || deleteWhen != null)) {
      throw new JoistException(
          (!order.isEmpty() ? Option.ORDER_BY : Option.DELETE_WHEN)
              + " needs "
              + Option.PRIMARY_KEY.taking("FIELD")
              + " or "
              + Option.PARENT_KEY.taking("FIELD"));
    }
    if (isPlain()) {
      return List.of();
    }
    List<RecordCheck> checks = new ArrayList<>(List.of(new KeysPresent(this)));
    if (key.scope() == Key.Scope.PARENT && !order.isEmpty()) {
      checks.add(new OneOrderPerRecord(orderFields()));
    }
    checks.addAll(partitioning.checks(declared, times, allowance));
    return checks;
  }

  /** Returns whether some records become tombstones: rows that only name a key to delete. */
  public boolean marksDeletions() {
    return deleteWhen != null || key.scope() == Key.Scope.PARENT;
  }

  /**
   * Returns the input with a tombstone for each row that meets {@code deleteWhen}, and under a
   * parent key for each record that makes no row.
   *
   * @param alsoKept the fields that a tombstone keeps beside its key and order
   */
  public Feed markDeletions(Feed feed, List<FieldPath> alsoKept) {
    return !marksDeletions()
        ? feed
        : new Feed(
            feed.sources(),
            Deletions.after(
                feed.reshaper(),
                deleteWhen,
                key.scope() == Key.Scope.PARENT ? key.fields() : List.of(),
                Stream.concat(keyAndOrder().stream(), alsoKept.stream()).toList()));
  }

  /**
   * Returns a result with the counts of its rows, and a note of how many were replaced or deleted
   * because of the key. Without a key, or with errors, returns the result unchanged.
   */
  public Result counted(Result result, Evidence evidence, Result.Rows rows, Use use) {
    if (!hasKey() || !result.ok()) {
      return result;
    }
    Result counted = result.withRows(Optional.of(rows));
    long tombstones = evidence.counts().tombstones();
    long lost = evidence.rows() - tombstones - rows.kept();
    String winner =
        (order.isEmpty() ? "a later " : Order.keepsEarlier(order) ? "another " : "a newer ")
            + (key.isOfParent() ? "record" : "one")
            + " with the same key";
    if (key.isOfParent()) {
      return lost == 0 && rows.deleted() == 0
          ? counted
          : counted.withNote(
              Words.count(lost, "row")
                  + " replaced by "
                  + winner
                  + (rows.deleted() == 0
                      ? ""
                      : "; " + Words.count(rows.deleted(), "key") + " left without rows"));
    }
    String note =
        (tombstones > 0
                ? Words.count(tombstones, "record") + " met " + Option.DELETE_WHEN + "; "
                : "")
            + Words.count(lost, "record")
            + (tombstones > 0 ? " replaced or deleted by " : " replaced by ")
            + winner
            + (use == Use.VALIDATION && lost > 0 && tombstones == 0
                ? "; " + uniqueOption() + " makes a repeated key an error"
                : "");
    return rows.kept() == evidence.rows() && use != Use.NEW_OUTPUT
        ? counted
        : counted.withNote(note);
  }

  /**
   * Returns the schema of the data files, without any field that is stored only in directory names.
   */
  public Type.Struct ofFiles(Type.Struct schema) {
    return partitioning.ofFiles(schema);
  }

  private String uniqueOption() {
    return Option.either(
        "--unique "
            + Quoting.shell(key.fields().stream().map(FieldPath::toString).collect(joining(","))),
        "Converter.Builder.unique");
  }
}
