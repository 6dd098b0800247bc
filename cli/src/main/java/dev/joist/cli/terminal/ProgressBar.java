package dev.joist.cli.terminal;

import dev.joist.core.text.Words;
import dev.joist.inference.Progress;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * A progress bar that shows how much input a long run has read. It draws only on a terminal, and
 * erases itself when closed.
 */
public final class ProgressBar implements Progress, AutoCloseable {
  private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final long REDRAW_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
  private static final int WIDTH = 30;
  private static final String CLEAR_LINE = "\r\033[K";

  private final Screen screen;
  private final LongSupplier clock;
  private long nextDraw;
  private boolean drawn;

  public ProgressBar(Screen screen) {
    this(screen, System::nanoTime);
  }

  ProgressBar(Screen screen, LongSupplier clock) {
    this.screen = screen;
    this.clock = clock;
    nextDraw = clock.getAsLong() + QUIET_NANOS;
  }

  @Override
  public void update(long read, long total) {
    long now = clock.getAsLong();
    if (!screen.redraws() || now - nextDraw < 0) {
      return;
    }
    nextDraw = now + REDRAW_NANOS;
    drawn = true;
    if (total <= 0) {
      screen.print(CLEAR_LINE + megabytes(read) + " MB read");
      return;
    }
    int done = (int) (WIDTH * Math.min(read, total) / total);
    String bar = "[" + "=".repeat(done) + " ".repeat(WIDTH - done) + "] ";
    screen.print(CLEAR_LINE + bar + megabytes(read) + " of " + megabytes(total) + " MB");
  }

  @Override
  public void close() {
    if (drawn) {
      screen.print(CLEAR_LINE);
    }
  }

  private static String megabytes(long bytes) {
    return Words.number(bytes / 1_000_000);
  }
}
