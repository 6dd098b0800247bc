package dev.joist.cli.internal.commands;

import static java.util.stream.Collectors.joining;

import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.CheckOptions;
import dev.joist.cli.internal.options.Flag;
import dev.joist.cli.internal.options.Usage;
import dev.joist.cli.terminal.Terminal;
import dev.joist.converter.ParquetFileInfo;
import dev.joist.converter.ParquetFiles;
import dev.joist.core.json.JsonDocument;
import dev.joist.core.text.Quoting;
import dev.joist.core.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** {@code joist inspect}: shows what the footers of Parquet files say. */
final class Inspect implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "inspect",
        "FILE...",
        "Show the row count, codec and columns of Parquet files",
        Set.of(Flag.EXCLUDE, Flag.NO_SIGN_REQUEST, Flag.REPORT),
        List.of("joist inspect orders.parquet", "joist inspect orders.parquet --report json"),
        Map.of(Flag.REPORT, PlainOutput.REPORT_HELP));
  }

  @Override
  public boolean run(Arguments arguments, Terminal terminal) {
    boolean json = PlainOutput.wantsJson(arguments, usage());
    List<ParquetFileInfo> files =
        ParquetFiles.of(CheckOptions.input(arguments, terminal.in())).inspect();
    terminal
        .out()
        .print(
            json
                ? files.stream()
                    .map(file -> JsonDocument.printInLine(json(file)) + "\n")
                    .collect(joining())
                : files.stream().map(Inspect::text).collect(joining("\n")));
    return true;
  }

  private static Map<String, Object> json(ParquetFileInfo file) {
    return JsonDocument.object(
        "file", file.name(),
        "bytes", file.bytes(),
        "rows", file.rows(),
        "rowGroups", file.rowGroups(),
        "codec", String.join(", ", file.codecs()),
        "writer", file.writer(),
        "columns", file.columns().stream().map(Inspect::json).toList());
  }

  private static Map<String, Object> json(ParquetFileInfo.Column column) {
    Map<String, Object> members =
        JsonDocument.object("path", column.path().toString(), "type", column.type());
    column.nulls().ifPresent(nulls -> members.put("nulls", nulls));
    members.put("bytes", column.bytes());
    if (column.isMapKey()) {
      members.put("mapKey", true);
    }
    return members;
  }

  private static String text(ParquetFileInfo file) {
    String heading =
        file.name()
            + ": "
            + Words.count(file.rows(), "row")
            + " in "
            + Words.count(file.rowGroups(), "row group")
            + ", "
            + Words.count(file.bytes(), "byte")
            + file.codecs().stream()
                .map(codec -> ", " + (codec.equals("none") ? "uncompressed" : codec))
                .collect(joining());
    List<List<String>> table =
        new ArrayList<>(List.of(List.of("column", "type", "nulls", "bytes")));
    for (ParquetFileInfo.Column column : file.columns()) {
      table.add(
          List.of(
              Quoting.printable(column.path() + (column.isMapKey() ? " (keys)" : "")),
              column.type(),
              column.nulls().isPresent() ? Words.number(column.nulls().getAsLong()) : "?",
              Words.number(column.bytes())));
    }
    return Quoting.printable(heading) + "\n" + PlainOutput.align(table, 2);
  }
}
