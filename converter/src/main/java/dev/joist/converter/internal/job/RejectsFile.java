package dev.joist.converter.internal.job;

import dev.joist.inference.JoistException;
import dev.joist.inference.spi.scan.ScannedChunk;
import dev.joist.inference.spi.source.Sources;
import dev.joist.inference.spi.tape.ByteSink;
import dev.joist.inference.support.Draft;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The records that were set aside, one line of JSON each, with their text as it was. */
final class RejectsFile implements AutoCloseable {
  private final @Nullable Draft draft;
  private final ByteSink lines = new ByteSink();

  /** Starts the file, if the settings name one. */
  RejectsFile(Settings settings, Sources sources, Path output) {
    Path file = settings.rejects().orElse(null);
    if (file != null) {
      sources.checkNotAmong(file);
      if (file.getFileSystem() == output.getFileSystem()
          && file.toAbsolutePath().normalize().startsWith(output.toAbsolutePath().normalize())) {
        throw new JoistException(
            "the rejects cannot go to " + file + ", which is the output or in it");
      }
    }
    draft = file == null ? null : new Draft(file, settings.overwrite());
  }

  /** Adds those of a chunk that the scan has handed over. */
  void add(ScannedChunk chunk) {
    if (draft == null) {
      return;
    }
    lines.resize(0);
    chunk.rejects().forEach(reject -> reject.writeTo(lines, chunk.tape().source()));
    try {
      Channels.newOutputStream(draft.channel()).write(lines.array(), 0, lines.size());
    } catch (IOException e) {
      throw draft.failure(e);
    }
  }

  void publish() {
    if (draft != null) {
      draft.publish();
    }
  }

  @Override
  public void close() {
    if (draft != null) {
      draft.close();
    }
  }
}
