package dev.joist.inference.scan;

import dev.joist.core.source.Source;
import dev.joist.core.tape.Limits;
import dev.joist.inference.shape.FileSpread;
import dev.joist.inference.shape.Origin;
import dev.joist.inference.shape.Shape;
import dev.joist.inference.shape.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Merges the {@link PieceEvidence} of each piece of a file into the {@link Evidence} of the whole
 * input. A piece is the part of a file that one worker thread or Spark task scanned. Pieces must be
 * added in input order.
 *
 * <p>The merger also keeps the <em>precedent</em>, a recent copy of the merged {@link Shape} (the
 * statistics of each field path). Worker threads read the precedent to avoid recording example
 * locations that are already known.
 */
public final class EvidenceMerger {
  /**
   * The most paths that the merged shape may have: 200,000. This bounds memory for nested maps. An
   * object with very many keys is normally <em>folded</em>, which replaces the paths of all its
   * keys by one path. But nested maps can total millions of paths even though each map is too small
   * to be folded. Past this limit, smaller objects are folded too, with the aim of leaving 100,000
   * paths.
   */
  private static final int MOST_PATHS = 20 * Limits.COLUMNS;

  private final Feed feed;
  private final ScanOptions options;
  private final boolean ofSplit;
  private final Shape shape;
  private final FaultLog faults = new FaultLog();
  private final List<String> emptyFiles = new ArrayList<>();
  private final List<String> filesWithRecords = new ArrayList<>();
  private final List<FileFaults> faultyFiles = new ArrayList<>();
  private final Outline outline = new Outline();
  private final Tally listsAmongOthers = new Tally();
  private final PathUse usedPaths = new PathUse();
  private Counts counts = Counts.NONE;
  private volatile Shape precedent;
  private boolean precedentIsCurrent;
  private int copiedPaths;
  private long pathsSinceCopy;

  /**
   * An upper bound on the number of paths in the shape. An exact count after each piece would be
   * slow.
   */
  private long pathsAtMost;

  private long lineBreaks;
  private int finishedFiles;
  private Outline fileOutline = new Outline();
  private Shape fileShape;
  private long fileLineBreaks;
  private long fileRows;
  private boolean fileIsEmpty = true;
  private boolean fileHasFailed;
  private Counts beforeFile = Counts.NONE;

  /**
   * Whether this merges one part of a split input, and so gets only the pieces in which that part
   * has rows.
   */
  private boolean isOfPart;

  public EvidenceMerger(Feed feed, ScanOptions options) {
    this(feed, options, /* ofSplit= */ false);
  }

  /**
   * Creates a merger. If {@code ofSplit} is true, the input is a split, the part of a file that one
   * Spark task reads. Line numbers then count from the start of the split, and are corrected when
   * the split is merged with the rest of its file.
   */
  EvidenceMerger(Feed feed, ScanOptions options, boolean ofSplit) {
    this.ofSplit = ofSplit;
    this.feed = feed;
    this.options = options;
    shape = Shape.ofRecords(options.requirements().declared());
    fileShape = Shape.ofRecords(shape.declared());
    precedent = Shape.ofRecords(shape.declared());
  }

  static EvidenceMerger ofPart(Feed feed, ScanOptions options) {
    EvidenceMerger merger = new EvidenceMerger(feed, options);
    merger.isOfPart = true;
    return merger;
  }

  /** Adds the next piece, and returns false if it is ignored. */
  public boolean add(PieceEvidence piece) {
    if (piece.file() < finishedFiles) {
      // Ignore this piece. It was read ahead, but an error in an earlier piece has since stopped
      // the reading of its file.
      return false;
    }
    Source source = feed.sources().all().get(piece.file());
    piece.origin().anchor((ofSplit ? 1 : source.firstLine()) + fileLineBreaks, fileRows);
    if (options.tracesFiles() && !ofSplit) {
      piece.origin().trace(new Origin.Trace(feed.sources().all(), piece.file()));
    }
    fileIsEmpty &= piece.counts().all() == 0 && !source.isKnownToBeLines();
    merge(piece);
    if (piece.last()) {
      finishFile();
    }
    return true;
  }

  /** Adds a part's rows in a piece, which the merger of the whole input has already placed. */
  void addOfPart(PieceEvidence piece) {
    if (piece.file() > finishedFiles) {
      finishPart();
      finishedFiles = piece.file();
    }
    merge(piece);
  }

  /** Ends the file in which a part last had rows. */
  void finishPart() {
    if (fileRows > 0) {
      finishFile();
    }
  }

  private void merge(PieceEvidence piece) {
    fileHasFailed |= piece.faults().hasFailed();
    fileLineBreaks += piece.lineBreaks();
    lineBreaks += piece.lineBreaks();
    fileRows += piece.rows();
    counts = counts.plus(piece.counts());
    faults.merge(piece.faults());
    outline.merge(piece.outline());
    fileOutline.merge(piece.outline());
    usedPaths.merge(piece.usedPaths());
    shape.merge(piece.shape());
    if (options.perFile()) {
      fileShape.merge(piece.shape());
    }
    int paths = piece.shape().size();
    boundPaths(paths);
    renewPrecedent(piece.shape(), paths);
  }

  /**
   * Returns the precedent: a copy of the merged shape at some earlier time, which any thread may
   * read.
   */
  Shape precedent() {
    return precedent;
  }

  /**
   * Returns the latest copy of the merged shape, if only counts have changed since the copy was
   * made. Otherwise returns empty. The same object is returned as long as only counts change.
   */
  public Optional<Shape> stableShape() {
    return precedentIsCurrent ? Optional.of(precedent) : Optional.empty();
  }

  /**
   * Returns everything merged so far as a single piece, which another merger can add to a larger
   * input.
   */
  PieceEvidence asPiece(int file, Origin origin, boolean last) {
    return new PieceEvidence(
        file,
        origin,
        shape,
        faults,
        counts,
        outline,
        usedPaths,
        evidence().rows(),
        lineBreaks,
        last || faults.hasHalted());
  }

  public Evidence evidence() {
    return new Evidence(
        feed,
        shape,
        faults,
        counts,
        listsAmongOthers,
        outline.mainList(),
        outline.leftOut,
        usedPaths,
        emptyFiles,
        filesWithRecords,
        faultyFiles,
        isOfPart);
  }

  /**
   * Refreshes the precedent, the copy of the merged shape that worker threads read, if it is out of
   * date.
   *
   * <p>Refreshes are rate-limited so that copying costs no more than merging. After copying N
   * paths, the next copy waits until pieces with 2N paths in total have been merged.
   *
   * <p>No copy is made when statistics are kept per file. A {@link FileSpread} needs example
   * locations from every file, and workers that have a copy would stop recording them.
   */
  private void renewPrecedent(Shape piece, int paths) {
    precedentIsCurrent = precedentIsCurrent && precedent.covers(piece);
    pathsSinceCopy += paths;
    if (!precedentIsCurrent
        && !options.perFile()
        && pathsSinceCopy >= 2L * copiedPaths
        && copiedPaths <= Limits.COLUMNS) {
      copiedPaths = shape.size();
      pathsSinceCopy = 0;
      if (copiedPaths <= Limits.COLUMNS) {
        Shape copy = Shape.ofRecords(shape.declared());
        copy.merge(shape);
        precedent = copy;
        precedentIsCurrent = true;
      }
    }
  }

  private void boundPaths(int added) {
    pathsAtMost += added;
    if (pathsAtMost > MOST_PATHS) {
      if (shape.size() > MOST_PATHS) {
        shape.foldMaps(MOST_PATHS / 2);
        fileShape.foldMaps(MOST_PATHS / 2);
      }
      pathsAtMost = shape.size();
    }
  }

  private void finishFile() {
    String name = feed.sources().all().get(finishedFiles++).name();
    if (fileRows > 0) {
      FileSpread.note(shape, fileShape, filesWithRecords.size());
      filesWithRecords.add(name);
    } else if (fileIsEmpty) {
      emptyFiles.add(name);
    }
    if (fileHasFailed || counts.setAside() > beforeFile.setAside()) {
      faultyFiles.add(new FileFaults(name, fileHasFailed, counts.minus(beforeFile)));
    }
    beforeFile = counts;
    fileHasFailed = false;
    fileShape = Shape.ofRecords(shape.declared());
    if (fileOutline.hasListAmongOthers()) {
      listsAmongOthers.merge(fileOutline.lists);
    }
    fileOutline = new Outline();
    fileLineBreaks = 0;
    fileRows = 0;
    fileIsEmpty = true;
  }
}
