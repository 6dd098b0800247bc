package dev.joist.core.storage;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;

/**
 * Removes a memory mapping at once. Left to the garbage collector, a whole file would stay mapped.
 */
final class Unmapper {
  /**
   * Removing a mapping takes an internal call, about which Java 24 and later warn unless the user
   * has allowed it.
   */
  static final boolean IS_ALLOWED =
      ModuleLayer.boot().findModule("jdk.unsupported").isPresent()
          && (Runtime.version().feature() < 24
              || "allow".equals(System.getProperty("sun.misc.unsafe.memory.access")));

  /** Looks up the internal call on its first use. */
  private static final class Call {
    static final Object UNSAFE;
    static final Method INVOKE_CLEANER;

    static {
      try {
        Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        UNSAFE = instance.get(null);
        INVOKE_CLEANER = UNSAFE.getClass().getMethod("invokeCleaner", ByteBuffer.class);
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  private Unmapper() {}

  /** No thread may read the buffer afterwards. */
  static void unmap(ByteBuffer mapping) {
    try {
      Call.INVOKE_CLEANER.invoke(Call.UNSAFE, mapping);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
