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
 * While it is open, SIGTERM and SIGINT interrupt the calling thread, which can then end by itself.
 */
public final class Termination implements AutoCloseable {
  private final Map<Object, Object> usualHandlers = new HashMap<>();
  private final Method handle;

  /** Java's one way to do this is open to all, but the compiler warns of any use by name. */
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
        usualHandlers.put(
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
      for (Map.Entry<Object, Object> usual : usualHandlers.entrySet()) {
        handle.invoke(null, usual.getKey(), usual.getValue());
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
