package dev.joist.iceberg.internal.ledger;

import dev.joist.core.codec.Decompressed;
import dev.joist.core.source.Source;
import dev.joist.core.storage.PathInfo;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/**
 * Wraps a file, or the part of a file that is not loaded yet, so that every byte that is read also
 * updates the file's checksums ({@link Digest}).
 */
record WatchedSource(Source source, Digest digest) implements Source {
  @Override
  public InputStream open() throws IOException {
    return digest.watchStored(
        source.open(), source instanceof Source.OfFile range ? range.start() : 0);
  }

  @Override
  public InputStream watch(Decompressed text) {
    return digest.watchText(text);
  }

  @Override
  public String name() {
    return source.name();
  }

  @Override
  public long size() {
    return source.size();
  }

  @Override
  public boolean isKnownToBeLines() {
    return source.isKnownToBeLines();
  }

  @Override
  public long textStart() {
    return source.textStart();
  }

  @Override
  public long firstLine() {
    return source.firstLine();
  }

  @Override
  public String below() {
    return source.below();
  }

  @Override
  public Optional<PathInfo> file() {
    return source.file();
  }

  @Override
  public boolean isIndependent() {
    return source.isIndependent();
  }

  @Override
  public void release() throws IOException {
    source.release();
  }
}
