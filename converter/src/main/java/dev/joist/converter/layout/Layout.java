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
 * How the rows of a conversion are arranged.
 *
 * @param orderBy the field that says which record of a key wins; null if the last does
 * @param deleteWhen the expression that makes a record delete its key, if there is one
 */
public record Layout(
    Partitioning partitioning,
    List<FieldPath> primaryKey,
    @Nullable FieldPath orderBy,
    @Nullable String deleteWhen)
    implements Serializable {

  /** Returns a path if it names one value in each record. */
  public static FieldPath checkSingle(FieldPath path, Option option) {
    if (path.isRoot() || !path.steps().stream().allMatch(FieldPath.Key.class::isInstance)) {
      throw new JoistException(
          option + " takes a field that a record has once, not '" + path + "'");
    }
    return path;
  }

  /** Returns whether the rows simply go to one file, in order. */
  public boolean isPlain() {
    return !isPartitioned() && primaryKey.isEmpty();
  }

  public boolean isPartitioned() {
    return !partitioning.fields().isEmpty();
  }

  /** Returns the fields that say which key a record is of, and when. */
  public List<FieldPath> keyAndOrder() {
    return Stream.concat(primaryKey.stream(), Stream.ofNullable(orderBy)).distinct().toList();
  }

  /** Returns the checks of what the layout needs from each record. */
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

  /** Returns a feed whose deleting records are tombstones. */
  public Feed markDeletions(Feed feed) {
    return deleteWhen == null
        ? feed
        : new Feed(feed.sources(), Deletions.after(feed.reshaper(), deleteWhen, keyAndOrder()));
  }

  /**
   * Returns a result that says what became of the records that are no row, if there is a key.
   *
   * @param kept how many rows were written
   * @param keys counts the distinct keys; it is asked only if a record deletes
   * @param isUpsert whether the output had keys already. A batch without repeated keys then needs
   *     no note.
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

  /** Returns the schema of the files. */
  public Type.Struct ofFiles(Type.Struct schema) {
    return partitioning.ofFiles(schema);
  }
}
