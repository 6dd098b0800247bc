package dev.joist.cli.terminal;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns SIGTERM and SIGINT into an interrupt of the thread that created this object, so that the
 * thread can shut down cleanly. Closing restores the previous signal handlers.
 */
public final class Termination implements AutoCloseable {
  private final Map<Object, Object> previousHandlers = new HashMap<>();
  private final Method handle;

  /**
   * Installs the signal handlers. Java's only API for signals is {@code sun.misc.Signal}. Any code
   * may use that class, but the compiler warns about each direct use, so this constructor calls it
   * by reflection.
   */
  public Termination() {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      handle = signal.getMethod("handle", signal, handler);
      MethodHandle interrupt =
          MethodHandles.publicLookup()
              .findVirtual(Thread.class, "interrupt", MethodType.methodType(void.class))
              .bindTo(Thread.currentThread());
      for (String name : List.of("TERM", "INT")) {
        Object which = signal.getConstructor(String.class).newInstance(name);
        previousHandlers.put(
            which,
            handle.invoke(
                null,
                which,
                MethodHandleProxies.asInterfaceInstance(
                    handler, MethodHandles.dropArguments(interrupt, 0, signal))));
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    try {
      for (Map.Entry<Object, Object> usual : previousHandlers.entrySet()) {
        handle.invoke(null, usual.getKey(), usual.getValue());
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
