package dev.joist.core.codec;

import java.io.IOException;

/** The data may be sound, but the memory that decoding it takes cannot be had. */
final class TooLittleMemory extends IOException {
  private static final long serialVersionUID = 1L;

  TooLittleMemory(String message, Exception cause) {
    super(message, cause);
  }
}
