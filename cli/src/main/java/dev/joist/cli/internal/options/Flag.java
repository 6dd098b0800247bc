package dev.joist.cli.internal.options;

import dev.joist.converter.Codec;
import dev.joist.converter.SchemaFormat;
import dev.joist.validator.Direction;
import dev.joist.validator.Profile;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Every option of every command, in the order in which {@code --help} lists them. */
public enum Flag {
  OUTPUT("o", "FILE", "where to write: a path, s3://BUCKET/KEY, or - for standard output"),
  OVERWRITE("replace the output if it exists; a failed run leaves it as it was"),
  FORMAT("", "FORMAT", "json-schema (default), table, parquet, duckdb, spark, bigquery or druid"),
  DIRECTION(
      "",
      "DIRECTION",
      "backward (default): the new contract accepts all old records; forward: the reverse, which readers need; or full"),
  COMPRESSION("", "CODEC", "snappy, zstd, gzip or none (default: snappy, or a table's own)"),
  INCLUDE(
      "",
      "GLOB...",
      "the files to take from a directory or an archive, in place of its JSON files"),
  EXCLUDE("", "GLOB...", "pass over the files and directories with this name, or at this path"),
  FROM_REJECTS("read files that --rejects wrote, as the records that they hold"),
  NO_SIGN_REQUEST("read s3:// inputs without credentials, as a public bucket allows"),
  RECORDS(
      "",
      "PATH",
      "take the records from the list at this path of each top-level object; PATH.* or * takes the values of an object"),
  RECORDS_KEY("", "NAME", "the field for the key of each such value (default: key)"),
  PATH_FIELDS("add each NAME=VALUE directory below an input as a string field"),
  RELAXED_SYNTAX(
      "also take single quotes, unquoted keys, comments, trailing commas, control characters in strings, NaN and Infinity"),
  PROFILE("", "NAME", "strict (default), lenient or drill"),
  ALLOW(
      "",
      "RULE[:PATH]...",
      "make a rule a warning, everywhere or from one path down; no value is lost"),
  MAX_NULL_DENSITY("", "SHARE", "how much of a field may be null (default 0.9)"),
  NO_DATES("keep dates and times as strings"),
  NORMALIZE_TIMES(
      "store each time with an offset as its instant, and cut fractions to microseconds"),
  SCHEMA("", "FILE", "the contract, a JSON Schema, that decides the columns and their types"),
  TYPE(
      "",
      "PATH=TYPE...",
      "declare one field: a scalar type, decimal(p,s), json, map or rounded-double; ** in a path is any depth"),
  RESCUE(
      "",
      "COLUMN",
      "keep each value that is unknown, or does not fit its declared type, in this json column"),
  REJECTS(
      "",
      "FILE",
      "set aside the records that are broken or break the contract; convert writes them to this file, and load into this directory"),
  MAX_REJECTS("", "N|N%", "how many records may be set aside (default 5%)"),
  RECIPE("", "FILE...", "reshape each record with these steps first"),
  STEP("", "STEP...", "reshape each record with this step, after any --recipe"),
  NO_RECIPE("load without a recipe, although the table was loaded with one"),
  SPLIT_BY(
      "",
      "FIELD",
      "make each value of this field a data set of its own; {} in -o, --table and --schema stands for its name"),
  PARTITION_BY(
      "",
      "FIELD...",
      "divide the rows by this field, which makes convert write a directory in Hive's layout; also year(FIELD), month(FIELD), day(FIELD) or hour(FIELD), and for a table bucket(N, FIELD)"),
  PRIMARY_KEY("", "FIELD...", "keep just the last record of each key"),
  PARENT_KEY(
      "",
      "FIELD...",
      "for child rows: all the rows of a record replace all earlier rows with this key"),
  ORDER_BY(
      "",
      "FIELD[:desc]...",
      "of a key's records, keep the one with the greatest value here, or with :desc the least; later fields break ties"),
  DELETE_WHEN("", "EXPRESSION", "leave out a key whose winning record makes this true"),
  UNIQUE("", "FIELD[,FIELD]...", "no two rows may have the same values in these fields"),
  REFERENCES(
      "",
      "FIELD=DATASET.FIELD...",
      "each value of the field must be one that the other data set has"),
  ASSERT("", "EXPRESSION...", "no row may make this false; --rejects sets such a record aside"),
  MIN_ROWS("", "N", "there must be at least this many rows"),
  MAX_AGE(
      "",
      "FIELD=DURATION...",
      "the newest time in the field may be at most this old, such as 12h or 7d"),
  FAIL_ON_WARNINGS("treat each warning as an error"),
  WAREHOUSE("", "DIRECTORY", "where the tables lie, and by default their catalog"),
  TABLE("", "NAME", "the table, such as shop.orders; the first load makes it"),
  CATALOG("", "URI", "a REST or JDBC catalog, in place of the one in the warehouse"),
  CATALOG_PROPERTY(
      "",
      "KEY=VALUE...",
      "one of the catalog's properties; KEY=env:NAME takes the value from the environment"),
  TABLE_PROPERTY(
      "", "KEY=VALUE...", "set one of the table's properties, such as joist.compact=false"),
  KEEP_SNAPSHOTS("", "N", "how many snapshots to keep (default: the table's joist.snapshots-kept)"),
  REPLACE("replace all rows of the table with those of the input"),
  BATCH_ID("", "ID", "load nothing if the table has a batch with this id, as standard input needs"),
  DRY_RUN("give the verdict, the new and changed columns and the counts, and change nothing"),
  KEEP_GOING("leave out each file that has an error, load the rest, and exit 1"),
  FOLLOW("load again and again, each file once it has stopped changing"),
  EVERY("", "DURATION", "how long --follow waits between loads: 500ms, 10s, 1m (default) or 1h"),
  MAX_WAIT(
      "", "DURATION", "exit 1 if a file has waited longer than this to be loaded, such as 15m"),
  SNAPSHOT(
      "", "ID", "the snapshot of the table to print or go back to, with the columns of its time"),
  LIMIT("", "N", "stop after this many rows"),
  CONFIG(
      "",
      "FILE",
      "defaults for these options (default: the nearest joist.yaml or joist.yml in the repository)"),
  DATASET(
      "",
      "NAME...",
      "take only this data set of joist.yaml; with an INPUT, use its options for that input"),
  REPORT(
      "",
      "FORMAT[=FILE]...",
      "also report as text, json, sarif, junit, github or html, to a file or standard output"),
  VERBOSE("give every finding in full, however many there are"),
  QUIET("print errors alone"),
  SHOW_VALUES("quote data values in reports, as on a terminal"),
  THREADS("", "N", "how many threads to use (default: one for each core)"),
  DEBUG("show the stack trace of a failure"),
  HELP("h", "", "show this help");

  private static final String REPEATS = "...";

  private final String letter;
  private final String value;
  private final String help;

  Flag(String help) {
    this("", "", help);
  }

  Flag(String letter, String value, String help) {
    this.letter = letter;
    this.value = value;
    this.help = help;
  }

  /** Returns the option's long name without the leading dashes, such as {@code dry-run}. */
  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  String letter() {
    return letter;
  }

  boolean takesValue() {
    return !value.isEmpty();
  }

  boolean isConfigurable() {
    return !Set.of(CONFIG, DATASET, FROM_REJECTS, REPLACE, BATCH_ID, SNAPSHOT, LIMIT, DEBUG, HELP)
        .contains(this);
  }

  /** Returns whether the option is about a whole run, so that no data set can have its own. */
  boolean isOfWholeRun() {
    return Set.of(REPORT, VERBOSE, QUIET, SHOW_VALUES, FOLLOW, EVERY).contains(this);
  }

  /**
   * Returns whether a value on the command line is added to those of the config file. Excluding one
   * more file must not bring others back, and a fix that is pasted must not undo earlier steps.
   */
  boolean addsToDefaults() {
    return this == EXCLUDE || this == STEP;
  }

  /**
   * Returns whether the option says where data is or how to reach it. A data set that is only
   * referred to takes no other option from the command line.
   */
  boolean isOfAccess() {
    return Set.of(WAREHOUSE, CATALOG, CATALOG_PROPERTY, NO_SIGN_REQUEST, THREADS).contains(this);
  }

  /** Returns the values to choose from; empty if the option takes any text. */
  List<String> choices() {
    Map<Flag, Enum<?>[]> choices =
        Map.of(
            PROFILE,
            Profile.values(),
            COMPRESSION,
            Codec.values(),
            FORMAT,
            SchemaFormat.values(),
            DIRECTION,
            Direction.values());
    return Stream.of(choices.getOrDefault(this, new Enum<?>[0])).map(Object::toString).toList();
  }

  /** Returns what stands for the value in the help, such as {@code FILE}. */
  String placeholder() {
    return value.replace(REPEATS, "");
  }

  String description() {
    return help;
  }

  boolean repeats() {
    return value.endsWith(REPEATS);
  }

  String synopsis() {
    return (letter.isEmpty() ? "" : "-" + letter + ", ")
        + this
        + (takesValue() ? " " + placeholder() : "");
  }

  String help() {
    return help + (repeats() ? "; repeatable" : "");
  }

  @Override
  public String toString() {
    return "--" + word();
  }
}
