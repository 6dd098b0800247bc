package dev.joist.iceberg.internal.ledger;

import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What one load adds to the {@link Ledger}, a table's record of what it has loaded: the load's
 * batch id, the files that it read, and the primary keys that it deleted.
 */
public final class LedgerUpdate implements Closeable {
  private final String id = UUID.randomUUID().toString();
  private final @Nullable String batch;
  private final List<LoadedFile> continued = new ArrayList<>();
  private final List<LoadedFile> entries = new ArrayList<>();
  private final List<LoadedArchive> archives = new ArrayList<>();
  private LedgerLog.@Nullable Addition deletions;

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

  public void addDeletion(byte[] key, byte[] order) throws IOException {
    if (deletions == null) {
      deletions = new LedgerLog.Addition();
      deletions.add("load", id);
    }
    deletions.add("key", HexFormat.of().formatHex(key), "order", HexFormat.of().formatHex(order));
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(deletions);
  }

  @Nullable String batch() {
    return batch;
  }

  List<LoadedFile> continued() {
    return continued;
  }

  List<LoadedFile> entries() {
    return entries;
  }

  List<LoadedArchive> archives() {
    return archives;
  }

  LedgerLog.@Nullable Addition deletions() {
    return deletions;
  }
}
