package dev.joist.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
  @Test
  void drawsOnlyOnceARunIsLongAndClearsItself() {
    assertEquals("\r\033[K[===============               ] 50 of 100 MB\r\033[K", drawn(true));
  }

  @Test
  void neverDrawsIntoALog() {
    assertEquals("", drawn(false));
  }

  private static String drawn(boolean terminal) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    AtomicLong nanos = new AtomicLong();
    try (ProgressBar bar = new ProgressBar(Screen.of(out, terminal, Map.of()), nanos::get)) {
      bar.update(10_000_000, 100_000_000);
      nanos.set(TimeUnit.SECONDS.toNanos(2));
      bar.update(50_000_000, 100_000_000);
    }
    return out.toString(UTF_8);
  }
}
