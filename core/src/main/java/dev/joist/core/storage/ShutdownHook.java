package dev.joist.core.storage;

/** Runs an action if the JVM shuts down before this object is closed. */
public final class ShutdownHook implements AutoCloseable {
  private final Thread thread;

  public ShutdownHook(Runnable action) {
    thread = new Thread(action, "joist-cleanup");
    try {
      Runtime.getRuntime().addShutdownHook(thread);
    } catch (IllegalStateException shuttingDown) {
      // The JVM is already shutting down. No hook can be added now, and none is needed: the caller
      // is itself running in a shutdown hook, so the JVM waits until the caller has cleaned up.
    }
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(thread);
    } catch (IllegalStateException shuttingDown) {
      // It is too late to remove the hook. The action still runs, but finds nothing to clean up.
    }
  }
}
