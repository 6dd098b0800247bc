package dev.joist.core.storage;

/** Runs an action if the JVM shuts down while it is open. */
public final class ShutdownHook implements AutoCloseable {
  private final Thread thread;

  public ShutdownHook(Runnable action) {
    thread = new Thread(action, "joist-cleanup");
    try {
      Runtime.getRuntime().addShutdownHook(thread);
    } catch (IllegalStateException shuttingDown) {
      // The caller runs in a shutdown hook of its own, so it will get to clean up.
    }
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(thread);
    } catch (IllegalStateException shuttingDown) {
      // The action runs anyway, and finds nothing.
    }
  }
}
