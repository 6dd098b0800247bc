package dev.joist.core.source;

import dev.joist.core.storage.ScratchFile;
import dev.joist.shaded.org.apache.commons.io.input.TeeInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps what streams gave in the first pass, in case there is a second. */
public final class Spool implements Closeable {
  /** Gives room for a copy. */
  public interface Room {
    ScratchFile get() throws IOException;
  }

  private final Room room;
  private final List<ScratchFile> files = new ArrayList<>();

  public Spool(Room room) {
    this.room = room;
  }

  /** Returns the same sources, all of which can be read twice. */
  public Sources repeatable(Sources sources) {
    return sources.with(
        sources.all().stream()
            .map(
                source ->
                    source.size() < 0 && !(source instanceof Kept) ? new Kept(source) : source)
            .toList());
  }

  @Override
  public void close() throws IOException {
    for (ScratchFile file : files) {
      file.close();
    }
  }

  private final class Kept implements Source {
    private final Source stream;
    private @Nullable ScratchFile copy;

    Kept(Source stream) {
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
