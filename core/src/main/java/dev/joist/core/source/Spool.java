package dev.joist.core.source;

import dev.joist.core.storage.ScratchFile;
import dev.joist.shaded.org.apache.commons.io.input.TeeInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes input streams, such as standard input, readable twice. It copies each stream to a scratch
 * file during the first read, and a second pass reads that copy.
 */
public final class Spool implements Closeable {
  /** Creates the scratch file for the copy of one stream. */
  public interface Room {
    ScratchFile get() throws IOException;
  }

  private final Room room;
  private final List<ScratchFile> files = new ArrayList<>();

  public Spool(Room room) {
    this.room = room;
  }

  /**
   * Returns the same sources, with each stream wrapped so that it can be read again after it has
   * been read to its end.
   */
  public Sources repeatable(Sources sources) {
    return sources.with(
        sources.all().stream()
            .map(
                source ->
                    source.size() < 0 && !(source instanceof SpooledStream)
                        ? new SpooledStream(source)
                        : source)
            .toList());
  }

  @Override
  public void close() throws IOException {
    for (ScratchFile file : files) {
      file.close();
    }
  }

  private final class SpooledStream implements Source {
    private final Source stream;
    private @Nullable ScratchFile copy;

    SpooledStream(Source stream) {
      this.stream = stream;
    }

    @Override
    public String name() {
      return stream.name();
    }

    @Override
    public String below() {
      return stream.below();
    }

    @Override
    public long size() {
      return copy == null ? -1 : copy.size();
    }

    @Override
    public InputStream open() throws IOException {
      if (copy != null) {
        return copy.read(0, copy.size());
      }
      ScratchFile file = room.get();
      files.add(file);
      copy = file;
      return new TeeInputStream(stream.open(), file);
    }
  }
}
