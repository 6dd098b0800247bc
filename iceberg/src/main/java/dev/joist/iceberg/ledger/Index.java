package dev.joist.iceberg.ledger;

import static java.util.stream.Collectors.joining;

import dev.joist.core.text.Quoting;
import dev.joist.shaded.tools.jackson.core.JacksonException;
import dev.joist.shaded.tools.jackson.databind.JsonNode;
import dev.joist.shaded.tools.jackson.databind.json.JsonMapper;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;

/** The files of a ledger, as a property of its table lists them. */
record Index(Log loads, Log deletions) {
  static final String PROPERTY = "joist.ledger";
  static final Index EMPTY = new Index(Log.EMPTY, Log.EMPTY);

  private static final int VERSION = 1;

  static Index of(TableMetadata table) {
    String text = table.properties().get(PROPERTY);
    if (text == null) {
      return EMPTY;
    }
    try {
      JsonNode index = JsonMapper.shared().readTree(text);
      if (index.required("version").intValue() != VERSION) {
        throw new DamagedLedger(
            "it has version "
                + index.required("version")
                + ", and this release of Joist knows only "
                + VERSION);
      }
      return new Index(log(index.required("loads")), log(index.required("deletions")));
    } catch (JacksonException e) {
      throw new DamagedLedger("the table's property " + PROPERTY + " is damaged");
    }
  }

  Set<String> locations() {
    return Stream.of(loads, deletions)
        .flatMap(log -> log.segments().stream())
        .map(Log.Segment::location)
        .collect(Collectors.toSet());
  }

  @Override
  public String toString() {
    return "{\"version\":"
        + VERSION
        + ",\"loads\":"
        + text(loads)
        + ",\"deletions\":"
        + text(deletions)
        + "}";
  }

  private static Log log(JsonNode list) {
    return new Log(
        list.asArray()
            .valueStream()
            .map(
                file ->
                    new Log.Segment(
                        file.required("location").stringValue(),
                        file.required("bytes").longValue()))
            .toList());
  }

  private static String text(Log log) {
    return log.segments().stream()
        .map(
            file ->
                "{\"location\":"
                    + Quoting.json(file.location())
                    + ",\"bytes\":"
                    + file.bytes()
                    + "}")
        .collect(joining(",", "[", "]"));
  }
}
