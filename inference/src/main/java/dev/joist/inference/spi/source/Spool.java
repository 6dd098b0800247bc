package dev.joist.inference.spi.source;

import dev.joist.inference.spi.file.ScratchFile;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps what streams gave in the first pass, in case there is a second. */
public final class Spool implements AutoCloseable {
  private final Path neighbour;
  private final List<ScratchFile> files = new ArrayList<>();

  /** Creates a spool that keeps its copies in the same directory as {@code neighbour}. */
  public Spool(Path neighbour) {
    this.neighbour = neighbour;
  }

  /** Returns the same sources, all of which can be read twice. */
  public Sources repeatable(Sources sources) {
    List<Source> all =
        sources.all().stream()
            .map(source -> source.size() < 0 ? new Kept(source) : source)
            .toList();
    return new Sources(all, sources.passedOver(), sources.syntax(), sources.reshaper());
  }

  @Override
  public void close() {
    files.forEach(ScratchFile::close);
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
    public long size() {
      return copy == null ? -1 : copy.size();
    }

    @Override
    public InputStream open() throws IOException {
      if (copy != null) {
        return copy.read(0, copy.size());
      }
      ScratchFile file = new ScratchFile(neighbour);
      files.add(file);
      copy = file;
      return new FilterInputStream(stream.open()) {
        @Override
        public int read(byte[] into, int at, int length) throws IOException {
          int count = super.read(into, at, length);
          file.append(into, at, Math.max(count, 0));
          return count;
        }
      };
    }
  }
}
