package dev.joist.core.storage.local;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;

/** Gives a mapping back at once. Left to the collector, all of a file would stay in memory. */
final class Unmapper {
  private static final class Call {
    static final Object UNSAFE;
    static final Method CLEAN;

    static {
      try {
        Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        UNSAFE = instance.get(null);
        CLEAN = UNSAFE.getClass().getMethod("invokeCleaner", ByteBuffer.class);
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  private Unmapper() {}

  /** It takes an internal call, about which Java 24 warns unless it is allowed. */
  static boolean isAllowed() {
    return ModuleLayer.boot().findModule("jdk.unsupported").isPresent()
        && (Runtime.version().feature() < 24
            || "allow".equals(System.getProperty("sun.misc.unsafe.memory.access")));
  }

  static void unmap(ByteBuffer mapping) {
    try {
      Call.CLEAN.invoke(Call.UNSAFE, mapping);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
