package dev.joist.core.storage;

import dev.joist.core.tape.Bytes;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Method;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;

/**
 * Copies part of a file through a memory mapping. On some machines that is five times as fast as a
 * read.
 *
 * <p>A mapped page cannot be read if its file was truncated, as log rotation does, or if its disk
 * fails. The JVM then raises an {@link InternalError}. This class confines that error to one call.
 */
final class MappedCopy {
  /**
   * Small enough that the JIT compiler soon sees many calls of {@link #copyWords}, and compiles it.
   */
  private static final int STEP_BYTES = 1 << 10;

  private static final VarHandle WORD =
      MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  static {
    // Loads the classes in the signatures of a buffer's internal methods. Until then the JIT
    // compiler inlines no read of a buffer, and a copy takes four times as long.
    Method[] unused = Buffer.class.getDeclaredMethods();
  }

  private MappedCopy() {}

  /**
   * Copies {@code length} bytes, a multiple of eight, from a position in a file. Returns false if
   * they could not be mapped or read. The array may then hold anything, and an ordinary read will
   * tell the cause.
   */
  static boolean copy(FileChannel file, long position, byte[] into, int at, int length) {
    try (Mapping mapping = Mapping.of(file, position, length).orElse(null)) {
      return mapping != null && copy(mapping.bytes(), into, at);
    }
  }

  /** Copies all of a mapping, and returns false if one of its pages could not be read. */
  static boolean copy(ByteBuffer mapping, byte[] into, int at) {
    int length = mapping.capacity();
    try {
      for (int from = 0; from < length; from += STEP_BYTES) {
        copyWords(mapping, from, Math.min(from + STEP_BYTES, length), into, at);
      }
      raisePendingError(Math.min(1, length));
      return true;
    } catch (InternalError unreadablePage) {
      return false;
    }
  }

  /**
   * A bulk {@code get} would do the same, but on aarch64 an unreadable page crashes the JVM there.
   */
  private static void copyWords(ByteBuffer mapping, int from, int to, byte[] into, int at) {
    for (int offset = from; offset < to; offset += Long.BYTES) {
      Bytes.putWord(into, at + offset, (long) WORD.get(mapping, offset));
    }
  }

  /**
   * Java 17 skips a load from an unreadable page, and raises the error only when the thread next
   * calls the JVM's runtime. Making an array of arrays is always such a call, unless its length is
   * a constant.
   */
  @SuppressWarnings("UnusedVariable")
  private static void raisePendingError(int length) {
    byte[][] unused = new byte[length][0];
  }
}
