package dev.joist.core.chunk;

import java.io.IOException;
import java.util.concurrent.Semaphore;

/** The heap that decompressing may take while files are read ahead of their turn. */
interface DecoderRoom {
  DecoderRoom UNLIMITED = text -> true;

  static DecoderRoom of(long bytes) {
    Semaphore permits = new Semaphore((int) Math.min(Integer.MAX_VALUE, bytes));
    return text -> text.reserveDecoder(permits);
  }

  /**
   * Takes room for the decoder of a file that was just opened, until the file is closed. Returns
   * false if too little is left.
   */
  boolean reserve(TextStream text) throws IOException;
}
