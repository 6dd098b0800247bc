package dev.joist.benchmarks;

import dev.joist.shaded.org.apache.commons.io.function.IORunnable;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * A TCP proxy on loopback that imitates a slow network. It delays each request, and caps the speed
 * of each connection.
 */
final class SlowLink implements Closeable {
  private static final int BLOCK_BYTES = 1 << 18;

  /** The most idle time that a connection may make up for by sending faster than the cap: 2 ms. */
  private static final long BURST_NANOS = 2_000_000;

  private final ServerSocket server = new ServerSocket(0, 256, InetAddress.getLoopbackAddress());
  private final int port;
  private final Duration delay;
  private final double bytesPerNano;

  SlowLink(int port, Duration delay, int megabytesPerSecond) throws IOException {
    this.port = port;
    this.delay = delay;
    bytesPerNano = megabytesPerSecond / 1e3;
    inBackground(this::accept);
  }

  int port() {
    return server.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    server.close();
  }

  private void accept() throws IOException {
    while (!server.isClosed()) {
      Socket client = server.accept();
      Socket store = new Socket(server.getInetAddress(), port);
      // The first bytes that the client sends, and the first after each reply from the store, start
      // a new request and are delayed.
      AtomicBoolean answered = new AtomicBoolean(true);
      inBackground(() -> copy(client, store, () -> answered.getAndSet(false)));
      inBackground(
          () ->
              copy(
                  store,
                  client,
                  () -> {
                    answered.set(true);
                    return false;
                  }));
    }
  }

  private void copy(Socket from, Socket to, BooleanSupplier isHeld) throws IOException {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      byte[] block = new byte[BLOCK_BYTES];
      long due = 0;
      for (int count; (count = from.getInputStream().read(block)) >= 0; ) {
        due =
            isHeld.getAsBoolean()
                ? System.nanoTime() + delay.toNanos()
                : Math.max(due, System.nanoTime() - BURST_NANOS);
        due += (long) (count / bytesPerNano);
        while (System.nanoTime() < due) {
          LockSupport.parkNanos(due - System.nanoTime());
        }
        to.getOutputStream().write(block, 0, count);
      }
    }
  }

  private static void inBackground(IORunnable work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException closed) {
                // Expected: a relay thread ends this way when its socket is closed.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }
}
