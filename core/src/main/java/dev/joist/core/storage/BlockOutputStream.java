package dev.joist.core.storage;

import java.io.IOException;
import java.io.OutputStream;

/**
 * An output stream whose subclasses implement only {@link #write(byte[], int, int)}, and inherit
 * the single-byte write.
 */
public abstract class BlockOutputStream extends OutputStream {
  @Override
  public final void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public abstract void write(byte[] bytes, int at, int length) throws IOException;
}
