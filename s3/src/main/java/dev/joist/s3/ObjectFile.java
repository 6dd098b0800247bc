package dev.joist.s3;

import dev.joist.core.storage.BlockOutputStream;
import dev.joist.core.storage.OutputFile;
import dev.joist.core.storage.ScratchFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;

/**
 * An output file in S3. The caller either writes to a stream or hands over a finished scratch file,
 * called a draft. This class splits those bytes into the parts of an {@link Upload}. All parts but
 * the last have the same size, as some S3-compatible stores demand.
 */
final class ObjectFile implements OutputFile {
  /**
   * The size of one part of a multipart upload, 16 MiB. S3 allows 10,000 parts, so a file that is
   * written as a stream can have up to 167 GB. A file that is uploaded from a draft can be larger:
   * its size is known in advance, so a larger part size is chosen if needed.
   */
  static final int PART_BYTES = 16 << 20;

  private final Upload upload;
  private final boolean publishes;
  private Buffer part = new Buffer();
  private boolean sealed;
  private boolean finished;

  private ObjectFile(Upload upload, boolean publishes) {
    this.upload = upload;
    this.publishes = publishes;
  }

  static ObjectFile visibleOnFinish(Upload upload) {
    return new ObjectFile(upload, true);
  }

  /**
   * Returns a file whose S3 object does not appear when the file is finished, but only when the
   * caller calls {@link Upload#publish}.
   */
  static ObjectFile hidden(Upload upload) {
    return new ObjectFile(upload, false);
  }

  @Override
  public OutputStream stream() {
    return new BlockOutputStream() {

      @Override
      public void write(byte[] bytes, int at, int length) throws IOException {
        append(new ByteArrayInputStream(bytes, at, length));
      }
    };
  }

  @Override
  public void seal() throws IOException {
    end(part);
  }

  @Override
  public void finish() throws IOException {
    end(part);
    upload.awaitParts();
    if (publishes) {
      upload.publish();
    }
    finished = true;
  }

  @Override
  public void finish(ScratchFile draft) throws IOException {
    long size = Math.max(PART_BYTES, draft.size() / Upload.MOST_PARTS + 1);
    long start = 0;
    for (; draft.size() - start > size; start += size) {
      upload.add(new Body.OfDraft(draft, start, size));
    }
    end(new Body.OfDraft(draft, start, draft.size() - start));
    finish();
  }

  @Override
  public void close() {
    if (!finished) {
      upload.abort();
    }
  }

  private void append(ByteArrayInputStream bytes) throws IOException {
    while (bytes.available() > 0) {
      if (part.size() == PART_BYTES) {
        upload.add(part);
        part = new Buffer();
      }
      part.readFrom(bytes, PART_BYTES - part.size());
    }
  }

  private void end(Body last) throws IOException {
    if (!sealed) {
      sealed = true;
      upload.end(last);
      if (publishes) {
        upload.publishSoon();
      }
    }
  }
}
