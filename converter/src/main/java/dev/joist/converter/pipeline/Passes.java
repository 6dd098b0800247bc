package dev.joist.converter.pipeline;

import dev.joist.converter.compare.Gatherer;
import dev.joist.converter.compare.ScannedRows;
import dev.joist.converter.compare.Wanted;
import dev.joist.converter.compare.Workspace;
import dev.joist.converter.expectation.StoredTable;
import dev.joist.converter.internal.arrange.Arrangement;
import dev.joist.converter.internal.arrange.Winners;
import dev.joist.converter.key.ExistingKeys;
import dev.joist.converter.layout.LayoutFit;
import dev.joist.core.source.Spool;
import dev.joist.core.work.Workers;
import dev.joist.inference.Result;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Evidence;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.Scan;
import dev.joist.inference.scan.ScannedChunk;
import dev.joist.inference.shape.Shape;
import dev.joist.inference.typing.Site;
import dev.joist.validator.check.Check;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The readings of one input in this process. The first checks every record, and gathers what the
 * rules about the whole data set need. Later ones are for work that the final types have made
 * stale.
 */
final class Passes implements Closeable {
  final Workers workers;
  private final ConversionOptions options;
  private final Check check;
  private final Workspace workspace;
  private final Spool spool;
  private final Feed feed;
  private final boolean mayReread;
  private final Gatherer gatherer;
  private final List<Integer> checksums = new ArrayList<>();
  private @Nullable Site types;
  private @Nullable Shape typedShape;

  /**
   * Consumes a chunk of input, given the types inferred up to the end of that chunk. It must see to
   * it that the chunk is released.
   */
  interface Stage {
    void take(ScannedChunk chunk, Supplier<Site> soFar) throws IOException;
  }

  /**
   * @param mayReread whether the input may be read again. Input that can be read only once, such as
   *     standard input, is then copied to a scratch file, and each chunk gets a checksum
   */
  Passes(
      ConversionOptions options,
      Check check,
      Workspace workspace,
      Feed feed,
      Wanted wanted,
      boolean mayReread) {
    this.options = options;
    this.check = check;
    this.workspace = workspace;
    this.mayReread = mayReread;
    spool = new Spool(workspace.room());
    this.feed = mayReread ? new Feed(spool.repeatable(feed.sources()), feed.reshaper()) : feed;
    workers = new Workers(check.threads());
    gatherer = new Gatherer(wanted, workers, workspace);
  }

  /**
   * Scans the whole input. {@code stage} gets each chunk until the first error that will fail the
   * run.
   */
  Evidence first(Stage stage) throws IOException {
    try (Scan scan = newScan()) {
      for (ScannedChunk chunk = scan.next(); chunk != null; chunk = scan.next()) {
        if (mayReread) {
          checksums.add(chunk.checksum());
        }
        gatherer.add(chunk);
        if (stopsStages(scan.evidence())) {
          chunk.release();
        } else {
          stage.take(chunk, () -> typesSoFar(scan));
        }
      }
      gatherer.finish();
      return scan.evidence();
    }
  }

  Rereading again() {
    if (!mayReread) {
      throw new IllegalStateException("this input was to be read only once");
    }
    return new Rereading(newScan(), checksums);
  }

  Site typesOf(Evidence evidence) {
    return check.judge().typing().resolve(evidence);
  }

  Arrangement newArrangement() {
    return new Arrangement(options.layout(), workers, workspace.room(), workspace.memory());
  }

  /** Returns whether the first pass has kept chunks from its stage, or will. */
  static boolean stopsStages(Evidence evidence) {
    return evidence.faults().hasFailed() || evidence.shape().isFolded();
  }

  /**
   * Reads the input again to find the records that win their key. Returns empty if its errors
   * prevent that.
   */
  Optional<Winners> findWinners(Evidence evidence) throws IOException {
    Site record = typesOf(evidence);
    if (!LayoutFit.hasUsableKeys(options.layout(), evidence, (Type.Struct) record.type())) {
      return Optional.empty();
    }
    try (Arrangement keys = newArrangement();
        Rereading again = again()) {
      while (again.hasNext()) {
        keys.add(again.next(), record, /* columns= */ null);
      }
      keys.finish((Type.Struct) record.type(), /* columns= */ null, ExistingKeys.NONE);
      return keys.winners();
    }
  }

  /**
   * Returns the rows of the first pass. Under a primary key, {@code winners} is empty if those are
   * not known.
   */
  ScannedRows rows(Evidence evidence, Optional<Winners> winners) {
    winners.ifPresent(known -> gatherer.keepOnly(known::contains));
    return new ScannedRows(
        evidence,
        typesOf(evidence),
        options.layout().hasKey()
            ? winners.map(known -> known.count(evidence))
            : Optional.of(new Result.Rows(evidence.rows(), 0, 0)),
        gatherer);
  }

  /** Completes a verdict with the rules about the whole data set. */
  Verdict expecting(Verdict soFar, Optional<Winners> winners, @Nullable StoredTable table) {
    return options.expectations().isEmpty()
        ? soFar
        : options.expecting(soFar, check, rows(soFar.evidence(), winners), table, workspace);
  }

  /**
   * Like {@link #expecting}, for an input with a primary key that has failed already, so that no
   * winners were found on the way.
   */
  Verdict expectingOfFailed(Verdict soFar, @Nullable StoredTable table) throws IOException {
    // Which rows of a table the input would replace is known only for an input that can be written.
    boolean seeksWinners =
        options.expectations().needKeptRows(options.layout().key())
            && (table == null || table.count(1) == 0);
    return expecting(soFar, seeksWinners ? findWinners(soFar.evidence()) : Optional.empty(), table);
  }

  /**
   * Ends the threads and removes the copies of streams, but leaves the gathered values to the
   * {@link #rows}.
   */
  void closeAllButRows() throws IOException {
    try (spool) {
      workers.close();
    }
  }

  @Override
  public void close() throws IOException {
    try (gatherer) {
      closeAllButRows();
    }
  }

  private Scan newScan() {
    return new Scan(feed, mayReread ? check.scan().withChecksums() : check.scan(), workers);
  }

  /**
   * Returns the types inferred from the input so far. The result is cached, because most chunks of
   * input do not change the types. {@link Scan#stableShape} summarizes the fields seen so far, and
   * the cache stays valid as long as that method returns the same object.
   */
  private Site typesSoFar(Scan scan) {
    Shape stable = scan.stableShape().orElse(null);
    if (types == null || stable == null || stable != typedShape) {
      types = typesOf(scan.evidence());
      typedShape = stable == null || stable.hasManyKeys() ? null : stable;
    }
    return types;
  }
}
