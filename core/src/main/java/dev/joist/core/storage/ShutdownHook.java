package dev.joist.core.storage;

/** Runs an action if the JVM shuts down before this object is closed. */
public final class ShutdownHook implements AutoCloseable {
  private final Thread thread;

  public ShutdownHook(Runnable action) {
    thread = new Thread(action, "joist-cleanup");
    try {
      Runtime.getRuntime().addShutdownHook(thread);
    } catch (IllegalStateException shuttingDown) {
      // The JVM is already shutting down, so no hook can be added. This happens when an application
      // calls Joist from its own shutdown hook. The JVM waits for that hook to finish, so the
      // normal cleanup still runs.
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
