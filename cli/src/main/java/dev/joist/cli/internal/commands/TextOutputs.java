package dev.joist.cli.internal.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.Flag;
import dev.joist.cli.internal.options.Setting;
import dev.joist.cli.terminal.Screen;
import dev.joist.cli.terminal.Terminal;
import dev.joist.core.storage.StoragePath;
import dev.joist.core.storage.Storages;
import dev.joist.core.text.Names;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.validator.ReportFormat;
import dev.joist.validator.ReportStyle;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * Decides where a command's text goes. There are two kinds of text: the command's own output, such
 * as a schema, which goes to the {@code -o} file or standard output; and the reports that {@code
 * --report} asks for.
 */
final class TextOutputs {
  private static final int START_OF_REPORT_BYTES = 8_192;

  private final Arguments arguments;
  private final Terminal terminal;
  private final OutputGuard guard;
  private final List<Report> reports = new ArrayList<>();

  private record Report(ReportFormat format, Destination destination) {}

  /**
   * Parses each {@code --report} option, and reserves its file with {@code guard}. The caller must
   * first pass every schema and recipe file that the run reads to {@link OutputGuard#protect}, so
   * that no report can overwrite those files.
   */
  TextOutputs(Arguments arguments, Terminal terminal, OutputGuard guard) {
    this.arguments = arguments;
    this.terminal = terminal;
    this.guard = guard;
    arguments.config().ifPresent(guard::protect);
    for (Setting setting : arguments.all(Flag.REPORT)) {
      reports.add(setting.read(text -> report(text, setting.directory())));
    }
  }

  /**
   * Writes the reports that {@code --report} asks for, and always prints a plain-text report too.
   *
   * @param mainProduct whether the plain-text report is the command's main output, as it is for
   *     {@code joist validate}. If true, the plain-text report goes to standard output, provided
   *     that no other report does. Otherwise it goes to standard error by default.
   */
  void report(Result verdict, boolean mainProduct) {
    Result result = withConfigNote(verdict);
    report(mainProduct, (format, style) -> format.render(result, style));
  }

  /**
   * Reports one batch of {@code --follow}. A JSON report gains a line, and any other file is
   * replaced. The usual text is left out if it has no finding or note.
   */
  void reportBatch(Result verdict, Instant time) {
    Result result = withConfigNote(verdict);
    boolean hasNews = !verdict.findings().isEmpty() || !verdict.notes().isEmpty();
    for (Report report : hasNews ? withText(/* mainProduct= */ false) : reports) {
      String text = report.format.render(result, style(report.destination.shownOn()));
      if (report.format == ReportFormat.JSON) {
        BatchLog.append(report.destination, BatchLog.line(time, text));
      } else {
        report.destination.write(text);
      }
    }
  }

  /** Like {@link #report(Result, boolean)}, for a command that renders its reports itself. */
  void report(boolean mainProduct, BiFunction<ReportFormat, ReportStyle, String> renderer) {
    for (Report report : withText(mainProduct)) {
      report.destination.write(renderer.apply(report.format, style(report.destination.shownOn())));
    }
  }

  private Result withConfigNote(Result result) {
    boolean passesOverDataSets = !arguments.dataSetNames().isEmpty() && !arguments.runsDataSets();
    String more =
        passesOverDataSets
            ? "; those of its data sets apply to an input only with " + Flag.DATASET + " NAME"
            : "";
    return arguments
        .config()
        .map(file -> result.withNote("options were read from " + file + more))
        .orElse(result);
  }

  /** Returns the reports that were asked for, and the plain-text report that is always printed. */
  private List<Report> withText(boolean mainProduct) {
    Destination out = new Destination.ToScreen(terminal.out());
    List<Report> all = new ArrayList<>(reports);
    if (!reports.contains(new Report(ReportFormat.TEXT, out))) {
      all.add(
          new Report(
              ReportFormat.TEXT,
              mainProduct && !reportsToStandardOutput()
                  ? out
                  : new Destination.ToScreen(terminal.err())));
    }
    return all;
  }

  private ReportStyle style(Optional<Screen> screen) {
    return new ReportStyle(
        arguments.has(Flag.SHOW_VALUES) || screen.filter(Screen::watched).isPresent(),
        screen.filter(Screen::colour).isPresent(),
        arguments.has(Flag.VERBOSE),
        arguments.has(Flag.QUIET));
  }

  /**
   * Returns the destination that {@code -o} names, or standard output if there is no {@code -o}.
   */
  Destination textOutput() {
    return textOutput(
        arguments.one(Flag.OUTPUT).orElse(new Setting("-", "", arguments.directory())));
  }

  Destination textOutput(Setting output) {
    return destination(output.text(), output.directory(), arguments.has(Flag.OVERWRITE));
  }

  boolean reportsToStandardOutput() {
    return reports.stream()
        .anyMatch(report -> report.destination().equals(new Destination.ToScreen(terminal.out())));
  }

  private Report report(String option, Path directory) {
    String[] formatAndFile = option.split("=", 2);
    ReportFormat format =
        Names.choose(
            "report", formatAndFile[0], List.of(ReportFormat.values()), JoistException::new);
    Destination destination =
        destination(
            formatAndFile.length == 1 ? "-" : formatAndFile[1], directory, /* overwrite= */ true);
    if (destination instanceof Destination.ToFile file) {
      checkHoldsNoData(file.path());
    }
    return new Report(format, destination);
  }

  /**
   * Throws if writing a report to {@code file} could destroy data. Reports replace existing files
   * even without {@code --overwrite}, which makes a mistyped name dangerous. So the file must be
   * missing, be empty, or hold an earlier report.
   */
  private static void checkHoldsNoData(StoragePath file) {
    try {
      if (file.stat().filter(entry -> entry.size() > 0).isEmpty()) {
        return;
      }
      try (InputStream in = file.open(0)) {
        if (!ReportFormat.isReport(new String(in.readNBytes(START_OF_REPORT_BYTES), UTF_8))) {
          throw new JoistException(
              file
                  + " exists and is no report of Joist's, so it is not replaced; delete it, or name another file");
        }
      }
    } catch (IOException e) {
      throw JoistException.cannot("read " + file, e);
    }
  }

  private Destination destination(String name, Path directory, boolean overwrite) {

    if (isStandardOutput(name)) {
      return new Destination.ToScreen(terminal.out());
    }
    if (name.equals("/dev/stderr") || name.equals("/dev/fd/2")) {
      return new Destination.ToScreen(terminal.err());
    }
    if (name.isEmpty()) {
      throw new JoistException("the name of a file to write is empty");
    }
    Setting setting = new Setting(name, "", directory);
    guard.claim(setting);
    if (Storages.isRemote(name)) {
      return object(name, overwrite);
    }
    Path file = OutputGuard.localPath(setting.address());
    guard.checkNotRead(file, storage -> storage.localFile(file));
    return Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file)
        ? new Destination.ToDevice(file)
        : new Destination.ToFile(Storages.HERE.path(file), overwrite);
  }

  private Destination object(String name, boolean overwrite) {
    try {
      StoragePath object = Storages.HERE.path(name);
      guard.checkNotInput(object);
      guard.checkNotRead(name, storage -> storage.path(name));
      return new Destination.ToFile(object, overwrite);
    } catch (IOException e) {
      throw JoistException.cannot("write " + name, e);
    }
  }

  /**
   * Returns whether a file name means standard output: {@code -}, {@code /dev/stdout} or {@code
   * /dev/fd/1}. The last two must be recognized by name. When standard output is redirected to a
   * file, they look like regular files, and Joist would try to replace the file instead of writing
   * to the stream.
   */
  static boolean isStandardOutput(String name) {
    return name.equals("-") || name.equals("/dev/stdout") || name.equals("/dev/fd/1");
  }
}
