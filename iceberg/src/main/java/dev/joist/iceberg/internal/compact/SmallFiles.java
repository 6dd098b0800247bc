package dev.joist.iceberg.internal.compact;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.actions.BinPackRewriteFilePlanner;
import org.apache.iceberg.util.ContentFileUtil;

/**
 * Decides what a load compacts in one partition, so that the partition keeps at most ten small
 * files and each row is rewritten few times. Every delete file counts as small.
 *
 * @param merged the data files to rewrite together, without their deleted rows
 * @param joinsDeletes whether the deletes of the other data files are to be moved into one file
 */
record SmallFiles(List<FileScanTask> merged, boolean joinsDeletes) {
  static final int MOST = 10;

  /**
   * How many of the ten may be delete files of full-size data files, which are costly to rewrite.
   */
  private static final int MOST_FOR_FULL_FILES = 4;

  /**
   * Small files that take no more bytes than this together cost less to rewrite than readers spend
   * on opening their delete files. They are merged once there are more than {@link #MOST_CHEAP}.
   */
  private static final long CHEAP_BYTES = 1 << 20;

  private static final int MOST_CHEAP = 5;

  /**
   * A data file is rewritten once this share of its rows is deleted. Iceberg uses the same share.
   */
  private static final double WASTEFUL_SHARE =
      BinPackRewriteFilePlanner.DELETE_RATIO_THRESHOLD_DEFAULT;

  /** Fewer deleted rows than this cost readers too little to be worth a commit. */
  private static final int WASTEFUL_ROWS = 10_000;

  static SmallFiles in(List<FileScanTask> partition, Predicate<FileScanTask> isSmall) {
    List<FileScanTask> wasteful = new ArrayList<>();
    List<FileScanTask> small = new ArrayList<>();
    Set<String> deletesOfFullFiles = new HashSet<>();
    for (FileScanTask task : partition) {
      if (isWasteful(task)) {
        wasteful.add(task);
      } else if (isSmall.test(task)) {
        small.add(task);
      } else {
        task.deletes().forEach(file -> deletesOfFullFiles.add(file.location()));
      }
    }
    small.sort(Comparator.comparingDouble(SmallFiles::liveBytes));
    if (deletesOfFullFiles.isEmpty() && areWorthMergingEarly(small)) {
      return new SmallFiles(
          Stream.concat(wasteful.stream(), small.stream()).toList(), /* joinsDeletes= */ false);
    }
    int rewritten = wasteful.stream().anyMatch(task -> liveBytes(task) > 0) ? 1 : 0;
    if (rewritten + filesLeft(small, deletesOfFullFiles, /* joinsDeletes= */ false)[0] <= MOST) {
      return new SmallFiles(wasteful, /* joinsDeletes= */ false);
    }
    boolean joinsDeletes = deletesOfFullFiles.size() > MOST_FOR_FULL_FILES;
    int[] left = filesLeft(small, deletesOfFullFiles, joinsDeletes);
    int count = rewritten + left[0] <= MOST ? 0 : countToMerge(small, left);
    return new SmallFiles(
        Stream.concat(wasteful.stream(), small.stream().limit(count)).toList(), joinsDeletes);
  }

  /**
   * Returns how many of the smallest files to merge. Among the counts that leave few enough files,
   * it picks the one whose largest file is the least part of the result. So files of like size are
   * merged, and a large file waits until its partners together are worth its rewriting.
   */
  private static int countToMerge(List<FileScanTask> small, int[] left) {
    int best = small.size();
    double leastSkew = Double.MAX_VALUE;
    double total = 0;
    for (int count = 1; count <= small.size(); count++) {
      double largest = liveBytes(small.get(count - 1));
      total += largest;
      if (1 + left[count] <= MOST && largest / total < leastSkew) {
        leastSkew = largest / total;
        best = count;
      }
    }
    return best;
  }

  /**
   * Returns, at each index, how many small files are left if that many of the smallest are taken
   * out.
   */
  private static int[] filesLeft(
      List<FileScanTask> small, Set<String> deletesOfFullFiles, boolean joinsDeletes) {
    Set<String> files =
        new HashSet<>(joinsDeletes ? Set.of("the joined deletes") : deletesOfFullFiles);
    int[] left = new int[small.size() + 1];
    left[small.size()] = files.size();
    for (int i = small.size() - 1; i >= 0; i--) {
      String location = small.get(i).file().location();
      files.add(location);
      for (DeleteFile file : small.get(i).deletes()) {
        // Deletion vectors share Puffin files, but engines list and open each vector as a file.
        files.add(
            joinsDeletes || ContentFileUtil.isDV(file)
                ? "the deletes of " + location
                : file.location());
      }
      left[i] = files.size();
    }
    return left;
  }

  private static boolean areWorthMergingEarly(List<FileScanTask> small) {
    return small.stream().anyMatch(task -> !task.deletes().isEmpty())
        && MergeGroups.bytesOf(small) <= CHEAP_BYTES
        && filesLeft(small, Set.of(), /* joinsDeletes= */ false)[0] > MOST_CHEAP;
  }

  private static boolean isWasteful(FileScanTask task) {
    long rows = task.file().recordCount();
    return deletedRows(task)
        >= Math.min(rows, Math.max(WASTEFUL_ROWS, (long) (WASTEFUL_SHARE * rows)));
  }

  private static double liveBytes(FileScanTask task) {
    return task.length()
        * (1 - (double) deletedRows(task) / Math.max(1, task.file().recordCount()));
  }

  /** Returns the deleted rows that are known without reading a delete file that serves several. */
  private static long deletedRows(FileScanTask task) {
    long known =
        task.deletes().stream()
            .filter(ContentFileUtil::isFileScoped)
            .mapToLong(DeleteFile::recordCount)
            .sum();
    return Math.min(known, task.file().recordCount());
  }
}
