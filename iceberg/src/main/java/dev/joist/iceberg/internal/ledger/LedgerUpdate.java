package dev.joist.iceberg.internal.ledger;

import static java.util.Objects.requireNonNullElse;

import dev.joist.converter.column.Physical;
import dev.joist.core.storage.ScratchFile;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Bytes;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * What one load adds to the {@link Ledger}, a table's record of what it has loaded: the load's
 * batch id, the files that it read, and the primary keys that it deleted.
 */
public final class LedgerUpdate implements Closeable {
  private static final int BLOCK_BYTES = 1 << 16;

  private final String id = UUID.randomUUID().toString();
  private final @Nullable String batch;
  private final List<LoadedFile> continued = new ArrayList<>();
  private final List<LoadedFile> overwritten = new ArrayList<>();
  private final List<LoadedFile> continuedFormer = new ArrayList<>();
  private final List<LoadedFile> entries = new ArrayList<>();
  private final List<LoadedArchive> archives = new ArrayList<>();
  // There may be millions of deleted keys, so they wait in a temporary file.
  private @Nullable ScratchFile deletions;
  private final ByteSink unwritten = new ByteSink();
  private long deletionCount;
  private boolean forgetsDeletions;
  private @Nullable String evidence;
  private @Nullable String replacedWith;

  public LedgerUpdate(@Nullable String batch) {
    this.batch = batch;
  }

  public String id() {
    return id;
  }

  public boolean hasFiles() {
    return !entries.isEmpty();
  }

  /**
   * Records files and completely loaded archives. {@code predecessors} are the old ledger entries
   * of files that have grown, moved or been touched. The entries in {@code files} replace them.
   */
  void addFiles(List<LoadedFile> predecessors, List<LoadedFile> files, List<LoadedArchive> whole) {
    continued.addAll(predecessors);
    entries.addAll(files);
    archives.addAll(whole);
  }

  /**
   * Records the entries whose places get other contents in this load, and those of the predecessors
   * to which that may have happened before.
   */
  void addFormerFiles(List<LoadedFile> nowOverwritten, List<LoadedFile> predecessors) {
    overwritten.addAll(nowOverwritten);
    continuedFormer.addAll(predecessors);
  }

  /** Makes the keys that earlier loads deleted count no more. */
  public void forgetEarlierDeletions() {
    forgetsDeletions = true;
  }

  /** Replaces the table's evidence. Otherwise it is carried on as it is. */
  public void setEvidence(String json) {
    evidence = json;
  }

  /** Replaces {@link SnapshotSettings#replacedWith}. */
  public void setReplacedWith(String digest) {
    replacedWith = digest;
  }

  /** Adds the state that the table has once this update is its commit with this number. */
  void addState(CommitState earlier, TableMetadata table, long number, LedgerEntries commit)
      throws IOException {
    commit.addState(
        SnapshotSettings.of(
            table,
            forgetsDeletions ? number - 1 : earlier.deletionsAfter(),
            requireNonNullElse(replacedWith, earlier.replacedWith())),
        Optional.ofNullable(evidence).or(earlier::evidence));
  }

  public void addDeletion(byte[] key, byte[] order) throws IOException {
    Physical.BYTE_ARRAY.writeBytes(key, unwritten);
    Physical.BYTE_ARRAY.writeBytes(order, unwritten);
    deletionCount++;
    if (unwritten.size() >= BLOCK_BYTES) {
      deletions = deletions != null ? deletions : ScratchFile.temporary();
      deletions.write(unwritten.array(), 0, unwritten.size());
      unwritten.resize(0);
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(deletions);
  }

  /** Adds all of this update to the rows of a commit. Each attempt to commit calls this once. */
  void addTo(LedgerEntries commit) throws IOException {
    if (batch != null) {
      commit.addBatch(batch);
    }
    for (LoadedFile file : continued) {
      commit.addContinued(file.place(), file.contents().stored().digest());
    }
    for (LoadedFile file : continuedFormer) {
      commit.addFormerContinued(file.place(), file.contents().stored().digest());
    }
    for (LoadedFile file : overwritten) {
      commit.addFormer(file);
    }
    for (LoadedFile file : entries) {
      commit.add(file);
    }
    for (LoadedArchive archive : archives) {
      commit.add(archive);
    }
    InputStream written =
        deletions == null ? InputStream.nullInputStream() : deletions.read(0, deletions.size());
    try (InputStream in =
        new BufferedInputStream(
            new SequenceInputStream(written, new ByteArrayInputStream(unwritten.toByteArray())))) {
      for (long i = 0; i < deletionCount; i++) {
        commit.addDeletion(nextBytes(in), nextBytes(in));
      }
    }
  }

  private static byte[] nextBytes(InputStream in) throws IOException {
    return in.readNBytes(Bytes.int32(in.readNBytes(Integer.BYTES), 0));
  }
}
