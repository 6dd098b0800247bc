package dev.joist.core.codec;

import java.io.IOException;

/** Thrown when decompressing needs more memory than is available. The data itself may be valid. */
final class DecoderMemoryException extends IOException {
  private static final long serialVersionUID = 1L;

  DecoderMemoryException(String message, Exception cause) {
    super(message, cause);
  }
}
