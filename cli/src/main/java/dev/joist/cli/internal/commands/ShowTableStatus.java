package dev.joist.cli.internal.commands;

import static java.util.stream.Collectors.joining;

import dev.joist.cli.internal.options.Arguments;
import dev.joist.cli.internal.options.CheckOptions;
import dev.joist.cli.internal.options.Flag;
import dev.joist.cli.internal.options.TableOptions;
import dev.joist.cli.internal.options.Usage;
import dev.joist.cli.terminal.Terminal;
import dev.joist.converter.pipeline.Engine;
import dev.joist.core.json.JsonDocument;
import dev.joist.core.json.JsonFile;
import dev.joist.core.text.Quoting;
import dev.joist.core.text.Words;
import dev.joist.iceberg.IcebergTable;
import dev.joist.iceberg.TableStatus;
import dev.joist.inference.JoistException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** {@code joist table status}: shows what a table holds, and which files it has yet to load. */
record ShowTableStatus(Engine engine) implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "table status",
        "[INPUT]... --warehouse DIRECTORY --table NAME",
        "Show a table's columns, size, last loads and waiting files",
        TableOptions.and(
            Flag.INCLUDE, Flag.EXCLUDE, Flag.NO_SIGN_REQUEST, Flag.MAX_WAIT, Flag.REPORT),
        List.of(
            "joist table status --warehouse lake --table shop.orders",
            "joist table status samples/orders.jsonl --warehouse lake --table shop.orders --max-wait 15m --report json"),
        Map.of(Flag.REPORT, PlainOutput.REPORT_HELP));
  }

  @Override
  public boolean run(Arguments arguments, Terminal terminal) {
    boolean json = PlainOutput.wantsJson(arguments, usage());
    boolean hasInput = !arguments.operands().isEmpty();
    if (!hasInput && arguments.isTyped(Flag.MAX_WAIT)) {
      throw new JoistException("--max-wait needs the input whose files may wait");
    }
    Optional<Duration> maxWait = TableOptions.maxWait(arguments);
    IcebergTable table = Tables.named(arguments, engine);
    TableStatus status =
        hasInput ? table.status(CheckOptions.input(arguments, terminal.in())) : table.status();
    terminal.out().print(json ? JsonDocument.print(json(status)) : text(status, hasInput));

    List<TableStatus.WaitingFile> overdue = maxWait.map(status::overdue).orElse(List.of());
    if (!overdue.isEmpty()) {
      String late =
          Words.count(overdue.size(), "file")
              + " waited longer than "
              + arguments.one(Flag.MAX_WAIT).orElseThrow().text()
              + "; the oldest is "
              + overdue.get(0).file();
      terminal.err().print(Quoting.printable(late) + "\n");
    }
    return overdue.isEmpty();
  }

  private static Map<String, Object> json(TableStatus status) {
    return JsonDocument.object(
        "table", status.table(),
        "snapshot", json(status.snapshot()),
        "rows", status.rows(),
        "dataFiles", status.dataFiles(),
        "deleteFiles", status.deleteFiles(),
        "bytes", status.bytes(),
        "columns",
            status.columns().stream()
                .map(
                    column ->
                        JsonDocument.object(
                            "path", column.path().toString(), "type", column.type()))
                .toList(),
        "settings", status.settings(),
        "loads", status.loads().stream().map(ShowTableStatus::json).toList(),
        "waiting", status.waiting().stream().map(ShowTableStatus::json).toList());
  }

  private static Map<String, Object> json(TableStatus.Load load) {
    return JsonDocument.object(
        "time", load.time().toString(),
        "snapshot", load.snapshot(),
        "files", json(load.files()),
        "rows", load.rows(),
        "rejected", json(load.rejected()));
  }

  private static Map<String, Object> json(TableStatus.WaitingFile file) {
    return JsonDocument.object(
        "file", file.file(), "bytes", file.bytes(), "modified", file.modified().toString());
  }

  private static Object json(OptionalLong number) {
    return number.isPresent() ? number.getAsLong() : JsonFile.NULL;
  }

  private static String text(TableStatus status, boolean hasInput) {
    String heading =
        status.table()
            + ": "
            + Words.count(status.rows(), "row")
            + " in "
            + Words.count(status.dataFiles(), "data file")
            + (status.deleteFiles() == 0
                ? ""
                : " and " + Words.count(status.deleteFiles(), "delete file"))
            + ", "
            + Words.count(status.bytes(), "byte");
    return Quoting.printable(heading)
        + "\n"
        + table(
            List.of("column", "type"),
            status.columns().stream()
                .map(column -> List.of(column.path().toString(), column.type())))
        + table(
            List.of("setting", "value"),
            status.settings().entrySet().stream()
                .map(setting -> List.of(setting.getKey(), text(setting.getValue()))))
        + table(
            List.of("load", "snapshot", "files", "rows", "rejected"),
            status.loads().stream().map(ShowTableStatus::row))
        + table(
            List.of("waiting", "since", "bytes"),
            status.waiting().stream()
                .map(
                    file ->
                        List.of(
                            file.file(),
                            PlainOutput.time(file.modified()),
                            Words.number(file.bytes()))))
        + (hasInput && status.waiting().isEmpty() ? "\nno file is waiting\n" : "");
  }

  private static List<String> row(TableStatus.Load load) {
    return List.of(
        PlainOutput.time(load.time()),
        Long.toString(load.snapshot()),
        text(load.files()),
        Words.number(load.rows()),
        text(load.rejected()));
  }

  private static String text(OptionalLong count) {
    return count.isPresent() ? Words.number(count.getAsLong()) : "?";
  }

  private static String text(Object setting) {
    return setting instanceof List<?> values
        ? values.stream().map(String::valueOf).collect(joining(", "))
        : setting.toString();
  }

  /** Returns a table after an empty line, or nothing if it has no rows. */
  private static String table(List<String> headings, Stream<List<String>> rows) {
    List<List<String>> table =
        Stream.concat(
                Stream.of(headings), rows.map(row -> row.stream().map(Quoting::printable).toList()))
            .toList();
    return table.size() == 1 ? "" : "\n" + PlainOutput.align(table, 2);
  }
}
