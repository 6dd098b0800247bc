package dev.joist.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.cli.terminal.Screen;
import dev.joist.inference.JoistException;
import dev.joist.inference.spi.file.Draft;
import dev.joist.validator.ReportStyle;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Where a text goes: a stream of the process, or a file that appears whole. */
sealed interface Destination {
  void write(String text);

  /** Returns the style of a report that goes here. */
  ReportStyle style(boolean showValues);

  record ToScreen(Screen screen) implements Destination {
    @Override
    public void write(String text) {
      screen.print(text);
    }

    @Override
    public ReportStyle style(boolean showValues) {
      return new ReportStyle(showValues || screen.watched(), screen.colour());
    }
  }

  record ToFile(Path path, boolean overwrite) implements Destination {
    /** Refuses, before any work is done, a file that could not be written. */
    public ToFile {
      if (!isDeviceOrPipe(path)) {
        Draft.checkWritable(path, overwrite);
      }
    }

    @Override
    public void write(String text) {
      try {
        if (isDeviceOrPipe(path)) {
          Files.writeString(path, text, StandardOpenOption.WRITE);
          return;
        }
        try (Draft draft = new Draft(path, overwrite)) {
          Channels.newOutputStream(draft.channel()).write(text.getBytes(UTF_8));
          draft.publish();
        }
      } catch (IOException e) {
        throw JoistException.cannot("write " + path, e);
      }
    }

    @Override
    public ReportStyle style(boolean showValues) {
      return new ReportStyle(showValues, false);
    }

    private static boolean isDeviceOrPipe(Path path) {
      return Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path);
    }
  }
}
