package dev.joist.core.storage;

import java.io.IOException;
import java.io.OutputStream;

/** A stream whose subclasses implement only the write of an array. */
public abstract class BlockOutputStream extends OutputStream {
  @Override
  public final void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public abstract void write(byte[] bytes, int at, int length) throws IOException;
}
