package dev.joist.core.storage;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Optional;

/**
 * Part of a file, mapped into memory until {@link #close}. A mapping from {@link FileChannel#map}
 * alone lasts until the garbage collector finds it, so a whole file would stay mapped.
 *
 * <p>Java 22 has an {@code Arena} for this, and earlier releases only an internal call. Joist is
 * compiled for Java 17, and so calls both by reflection.
 */
record Mapping(ByteBuffer bytes, Mapping.Remover remover) implements AutoCloseable {
  private static final int FIRST_RELEASE_WITH_ARENA = 22;

  /** Removes a mapping. */
  interface Remover {
    void run() throws ReflectiveOperationException;
  }

  /**
   * Maps a range of a file for the calling thread to read. Returns empty if the file ends too soon,
   * or if its file system or this JVM cannot do it.
   */
  static Optional<Mapping> of(FileChannel file, long position, int length) {
    try {
      return Optional.of(
          Runtime.version().feature() >= FIRST_RELEASE_WITH_ARENA
              ? InArena.map(file, position, length)
              : WithCleaner.map(file, position, length));
    } catch (IOException
        | ReflectiveOperationException
        | UnsupportedOperationException
        | LinkageError cannotBeMapped) {
      return Optional.empty();
    }
  }

  @Override
  public void close() {
    try {
      remover.run();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static final class InArena {
    private static final Method OF_CONFINED;
    private static final Method CLOSE;
    private static final Method MAP;
    private static final Method AS_BYTE_BUFFER;

    static {
      try {
        Class<?> arena = Class.forName("java.lang.foreign.Arena");
        OF_CONFINED = arena.getMethod("ofConfined");
        CLOSE = arena.getMethod("close");
        MAP =
            FileChannel.class.getMethod(
                "map", FileChannel.MapMode.class, long.class, long.class, arena);
        AS_BYTE_BUFFER = MAP.getReturnType().getMethod("asByteBuffer");
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(e.getMessage(), e);
      }
    }

    static Mapping map(FileChannel file, long position, int length)
        throws ReflectiveOperationException {
      Object arena = OF_CONFINED.invoke(null);
      Object segment =
          MAP.invoke(file, FileChannel.MapMode.READ_ONLY, position, (long) length, arena);
      return new Mapping((ByteBuffer) AS_BYTE_BUFFER.invoke(segment), () -> CLOSE.invoke(arena));
    }
  }

  private static final class WithCleaner {
    private static final Object UNSAFE;
    private static final Method INVOKE_CLEANER;

    static {
      try {
        Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        UNSAFE = instance.get(null);
        INVOKE_CLEANER = UNSAFE.getClass().getMethod("invokeCleaner", ByteBuffer.class);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(e.getMessage(), e);
      }
    }

    static Mapping map(FileChannel file, long position, int length) throws IOException {
      ByteBuffer bytes = file.map(FileChannel.MapMode.READ_ONLY, position, length);
      return new Mapping(bytes, () -> INVOKE_CLEANER.invoke(UNSAFE, bytes));
    }
  }
}
