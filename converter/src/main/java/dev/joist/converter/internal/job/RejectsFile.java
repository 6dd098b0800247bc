package dev.joist.converter.internal.job;

import dev.joist.inference.JoistException;
import dev.joist.inference.Location;
import dev.joist.inference.spi.file.Draft;
import dev.joist.inference.spi.scan.Reject;
import dev.joist.inference.spi.scan.ScannedChunk;
import dev.joist.inference.spi.source.Sources;
import dev.joist.inference.spi.tape.ByteSink;
import dev.joist.inference.spi.tape.JsonText;
import dev.joist.inference.spi.tape.Utf8;
import dev.joist.inference.spi.text.Quoting;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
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
      if (file.toAbsolutePath().normalize().startsWith(output.toAbsolutePath().normalize())) {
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
    chunk.rejects().forEach(reject -> addLine(reject, chunk.tape().source()));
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

  private void addLine(Reject reject, byte[] text) {
    Location where = reject.where().location();
    lines.writeText("{\"file\":" + Quoting.json(where.file()) + ",\"line\":" + where.line());
    lines.writeText(",\"rule\":" + Quoting.json(reject.charge().rule().name()));
    lines.writeText(",\"path\":" + Quoting.json(reject.charge().path().toString()));
    int start = reject.where().offset();
    if (Utf8.firstInvalid(text, start, reject.end()) < 0) {
      lines.writeText(",\"record\":");
      JsonText.string(text, start, reject.end() - start, lines);
    } else {
      String encoded =
          Base64.getEncoder().encodeToString(Arrays.copyOfRange(text, start, reject.end()));
      lines.writeText(",\"record_base64\":\"" + encoded + "\"");
    }
    lines.writeText("}\n");
  }
}
