package dev.joist.converter.internal.spill;

import dev.joist.converter.column.Ints;
import dev.joist.core.source.Spool;
import dev.joist.core.storage.ScratchFile;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.work.TaskQueue;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** {@link Buckets} that are held in memory up to a limit, and then spill to a few scratch files. */
public final class OwnBuckets implements Buckets {
  /** Entries are read back in blocks of about this size. */
  private static final int BLOCK_BYTES = 1 << 20;

  /**
   * The maximum number of scratch files. Spreading the buckets over several files lowers peak disk
   * use: each file is deleted as soon as its buckets have been read, which makes room for the
   * output that is still to be written.
   */
  private static final int MOST_FILES = 16;

  /**
   * The memory allowed per bucket after the first spill to disk. A small amount keeps each later
   * spill short, which matters because worker threads wait during a spill. A much smaller amount
   * would make reading a bucket back take many tiny disk reads.
   */
  private static final int HELD_PER_BUCKET = 1 << 17;

  private final Spool.Room room;
  private final int mostHeld;
  private final List<Bucket> buckets = new ArrayList<>();
  private final ByteSink held = new ByteSink();
  private final Queue<ByteSink> spareBlocks = new ConcurrentLinkedQueue<>();
  private final List<ScratchFile> files = new ArrayList<>();
  private int bucketsPerFile = 1;

  private record Range(long start, int length) {}

  private static final class Bucket {
    final List<Range> spilled = new ArrayList<>();

    /** The start and length of each of the bucket's entries that is still in memory. */
    Ints recent = new Ints();

    long size;
  }

  public OwnBuckets(Spool.Room room, int mostHeld) {
    this.room = room;
    this.mostHeld = mostHeld;
  }

  @Override
  public int count() {
    return buckets.size();
  }

  @Override
  public long size(int bucket) {
    return bucket < count() ? buckets.get(bucket).size : 0;
  }

  @Override
  public void append(int number, byte[] bytes, int at, int length) throws IOException {
    while (count() <= number) {
      buckets.add(new Bucket());
    }
    long most =
        files.isEmpty()
            ? mostHeld
            : Math.min(mostHeld, BLOCK_BYTES + (long) HELD_PER_BUCKET * count());
    if (held.size() > 0 && length > most - held.size()) {
      spill();
    }
    Bucket bucket = buckets.get(number);
    bucket.recent.add(held.size());
    bucket.recent.add(length);
    bucket.size += length;
    held.writePadded(bytes, at, length);
  }

  @Override
  public void read(int number, TaskQueue.Taker<ByteSink> taker) throws IOException {
    Bucket bucket = number < count() ? buckets.get(number) : new Bucket();
    int[] recent = bucket.recent.array();
    int parts = bucket.spilled.size() + bucket.recent.size() / 2;

    for (int part = 0; part < parts; ) {
      ByteSink block = Objects.requireNonNullElseGet(spareBlocks.poll(), ByteSink::new);
      block.resize(0);
      for (; part < parts && block.size() < BLOCK_BYTES; part++) {
        int entry = 2 * (part - bucket.spilled.size());
        if (entry < 0) {
          readSpilled(files.get(fileOf(number)), bucket.spilled.get(part), block);
        } else {
          block.writePadded(held.array(), recent[entry], recent[entry + 1]);
        }
      }

      taker.take(block);
    }
  }

  @Override
  public void recycle(ByteSink block) {
    spareBlocks.add(block);
  }

  @Override
  public void release(int number) throws IOException {
    for (ScratchFile done : files.subList(0, Math.min(files.size(), fileOf(number + 1)))) {
      done.close();
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(files.toArray(new ScratchFile[0]));
  }

  private int fileOf(int bucket) {
    return Math.min(bucket / bucketsPerFile, MOST_FILES - 1);
  }

  private static void readSpilled(ScratchFile file, Range range, ByteSink block)
      throws IOException {
    file.read(range.start(), range.start() + range.length())
        .readNBytes(block.reserve(range.length()), block.size(), range.length());
    block.resize(block.size() + range.length());
  }

  private void spill() throws IOException {
    bucketsPerFile = files.isEmpty() ? 1 + count() / MOST_FILES : bucketsPerFile;
    for (int first = 0, next = 0; first < count(); first = next) {
      while (next < count() && fileOf(next) == fileOf(first)) {
        next++;
      }
      if (fileOf(first) == files.size()) {
        files.add(room.get());
      }
      spill(buckets.subList(first, next), files.get(fileOf(first)));
    }
    held.resize(0);
  }

  private void spill(List<Bucket> some, ScratchFile file) throws IOException {
    long offset = file.size();
    OutputStream out = new BufferedOutputStream(file, 1 << 17);
    for (Bucket bucket : some) {
      int[] recent = bucket.recent.array();
      for (int entry = 0, length = 0; entry < bucket.recent.size(); entry += 2) {
        out.write(held.array(), recent[entry], recent[entry + 1]);
        length += recent[entry + 1];
        if (length >= BLOCK_BYTES || entry + 2 == bucket.recent.size()) {
          bucket.spilled.add(new Range(offset, length));
          offset += length;
          length = 0;
        }
      }
      bucket.recent = new Ints();
    }
    out.flush();
  }
}
