package dev.joist.core.chunk;

import dev.joist.core.work.TaskQueue;
import dev.joist.core.work.Workers;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Runs the {@link Cutter} of one {@link SourceGroup} on worker threads, one task after another, and
 * keeps the chunks until they are taken. Only one thread may use an instance.
 */
final class GroupReader implements Closeable {
  final SourceGroup group;
  private final Cutter cutter;
  private final int chunksPerTask;
  private final TaskQueue<Portion> tasks;
  private Portion current = new Portion(new ArrayDeque<>(), 0, 0);

  /** How many chunks the tasks in the queue were asked for. */
  private long chunksAhead;

  /**
   * Whether the last task has failed, or has met a record or a decoder that needs too much memory.
   */
  private boolean isStuck;

  private boolean isClosed;

  /**
   * The chunks of one task, how many it was asked for, and the {@link Cutter#position} after them.
   */
  private record Portion(Queue<Chunk> chunks, int wanted, long position) {}

  GroupReader(SourceGroup group, Cutter cutter, Workers workers, int chunksPerTask) {
    this.group = group;
    this.cutter = cutter;
    this.chunksPerTask = chunksPerTask;
    tasks = new TaskQueue<>(workers);
  }

  /** Starts another task, unless one is running or {@code mostChunks} may already be waiting. */
  void readAhead(long mostChunks, DecoderRoom decoderRoom) {
    if (chunksAhead < mostChunks && tasks.isDone() && !isStuck && !cutter.isFinished()) {
      startTask(
          (int) Math.min(chunksPerTask, mostChunks - chunksAhead),
          /* isAwaited= */ false,
          decoderRoom);
    }
  }

  /** Waits for the next chunk. Returns null after the last. */
  @Nullable Chunk next() throws IOException {
    while (current.chunks.isEmpty() && (tasks.size() > 0 || !cutter.isFinished())) {
      if (tasks.size() == 0) {
        startTask(chunksPerTask, /* isAwaited= */ true, DecoderRoom.UNLIMITED);
      }
      current = tasks.take();
      chunksAhead -= current.wanted;
    }
    return current.chunks.poll();
  }

  /** Returns about how many stored bytes the chunks that were taken have come from. */
  long position() {
    return current.position;
  }

  /** Drops the chunks that were not taken, and closes the open source. */
  @Override
  public void close() throws IOException {
    tasks.discard();
    closeCutter();
  }

  private void startTask(int wanted, boolean isAwaited, DecoderRoom decoderRoom) {
    chunksAhead += wanted;
    tasks.add(() -> cut(wanted, isAwaited, decoderRoom));
  }

  /** The lock waits for a task that was interrupted, but has not ended yet. */
  private synchronized void closeCutter() throws IOException {
    isClosed = true;
    cutter.close();
  }

  /**
   * Cuts the next chunks. A chunk grows to hold a long record only if the caller waits for that
   * chunk, so that no two such records are in memory at once.
   */
  private synchronized Portion cut(int wanted, boolean isAwaited, DecoderRoom decoderRoom)
      throws IOException {
    isStuck = true;
    Queue<Chunk> chunks = new ArrayDeque<>();
    while (chunks.size() < wanted && !isClosed) {
      Chunk chunk = isAwaited && chunks.isEmpty() ? cutter.next() : cutter.nextAhead(decoderRoom);
      if (chunk == null) {
        break;
      }
      chunks.add(chunk);
    }
    isStuck = chunks.size() < wanted && !cutter.isFinished();
    return new Portion(chunks, wanted, cutter.position());
  }
}
