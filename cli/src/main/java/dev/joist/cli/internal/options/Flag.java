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
  OUTPUT(
      OptionGroup.OUTPUT,
      "FILE",
      "Where to write",
      "This is a path, s3://BUCKET/KEY, or - for standard output."),
  OVERWRITE(
      OptionGroup.OUTPUT,
      "",
      "Replace the output if it exists",
      "A failed run leaves the old output as it was."),
  FORMAT(
      OptionGroup.OUTPUT,
      "FORMAT",
      "The form in which infer prints the schema",
      "This is json-schema (default), table, parquet, duckdb, spark, bigquery or druid."),
  COMPRESSION(
      OptionGroup.OUTPUT,
      "CODEC",
      "Compress with snappy, zstd, gzip or none",
      "The default is snappy, or a table's own codec."),
  LIMIT(OptionGroup.OUTPUT, "N", "Stop after this many rows", ""),
  INCLUDE(
      OptionGroup.INPUT,
      "GLOB...",
      "Take these files from a directory or an archive",
      "By default, Joist takes the JSON files."),
  EXCLUDE(OptionGroup.INPUT, "GLOB...", "Skip files and directories by name or path", ""),
  FROM_REJECTS(
      OptionGroup.INPUT,
      "",
      "Read the records that --rejects set aside",
      "The input must be rejects files."),
  NO_SIGN_REQUEST(
      OptionGroup.INPUT,
      "",
      "Read s3:// inputs without credentials",
      "A public bucket allows this."),
  RECORDS(
      OptionGroup.INPUT,
      "PATH",
      "Take the records from the list at this path",
      "With PATH.* or *, the records are the values of an object that is keyed by id."),
  RECORDS_KEY(
      OptionGroup.INPUT,
      "NAME",
      "Under --records PATH.*, the field for the id",
      "The default is key."),
  PATH_FIELDS(
      OptionGroup.INPUT,
      "",
      "Add a field for each NAME=VALUE directory",
      "The directory day=2026-03-01 gives its records the field day. Directories in the input's own path are ignored."),
  RELAXED_SYNTAX(
      OptionGroup.INPUT,
      "",
      "Accept some text that is not strict JSON",
      "That is single quotes, unquoted keys, comments, trailing commas, control characters in strings, NaN and Infinity."),
  PROFILE(OptionGroup.TYPES, "NAME", "The rules: strict (default), lenient or drill", ""),
  ALLOW(
      OptionGroup.TYPES,
      "RULE[:PATH]...",
      "Make a rule a warning",
      "With a PATH, that holds only for this field and the fields below it. No value is lost."),
  TYPE(
      OptionGroup.TYPES,
      "PATH=TYPE...",
      "Declare the type of one field",
      "TYPE is a scalar type such as int64 or date, decimal(p,s), json, map, or rounded-double, which is a double that takes the nearest value. In PATH, ** means any depth."),
  MAX_NULL_DENSITY(
      OptionGroup.TYPES,
      "SHARE",
      "The share of a field's values that may be null",
      "The default is 0.9."),
  NO_DATES(OptionGroup.TYPES, "", "Keep dates and times as strings", ""),
  NORMALIZE_TIMES(
      OptionGroup.TYPES,
      "",
      "Store times with any offset as UTC instants",
      "Digits past the microsecond are cut."),
  SCHEMA(
      OptionGroup.CONTRACT,
      "FILE",
      "Check against this contract, a JSON Schema",
      "The contract decides the columns and their types."),
  RESCUE(
      OptionGroup.CONTRACT,
      "COLUMN",
      "Move values that do not fit to this json column",
      "These are unknown fields, and values that are not of their declared type."),
  REJECTS(
      OptionGroup.CONTRACT,
      "FILE",
      "Set bad records aside, and go on with the rest",
      "A bad record is malformed, breaks the contract, a recipe or --assert, or does not fit the table. convert writes such records to this file, and load into this directory."),
  MAX_REJECTS(
      OptionGroup.CONTRACT, "N|N%", "How many records may be set aside", "The default is 5%."),
  DIRECTION(
      OptionGroup.CONTRACT,
      "DIRECTION",
      "Compare backward (default), forward or full",
      "In diff, backward asks that the new contract accepts all old records. Forward asks that the old contract accepts all new records. Full asks for both."),
  UNIQUE(OptionGroup.DATA_SET, "FIELD[,FIELD]...", "No two rows may be equal in these fields", ""),
  REFERENCES(
      OptionGroup.DATA_SET,
      "FIELD=DATASET.FIELD...",
      "Each value must occur in the other data set",
      ""),
  ASSERT(
      OptionGroup.DATA_SET,
      "EXPRESSION...",
      "No row may make this expression false",
      "--rejects can set such a record aside."),
  MIN_ROWS(OptionGroup.DATA_SET, "N", "There must be at least this many rows", ""),
  MAX_AGE(
      OptionGroup.DATA_SET,
      "FIELD=DURATION...",
      "The field's newest time may be at most this old",
      "A DURATION is written as 12h or 7d."),
  RECIPE(OptionGroup.RECIPES, "FILE...", "Reshape each record with this recipe first", ""),
  STEP(
      OptionGroup.RECIPES,
      "STEP...",
      "Reshape each record with this one step",
      "Steps run after any --recipe."),
  NO_RECIPE(
      OptionGroup.RECIPES,
      "",
      "Load without a recipe",
      "A table that was loaded with a recipe otherwise refuses such a load."),
  PRIMARY_KEY(
      OptionGroup.KEYS,
      "FIELD...",
      "Keep only the last record of each key",
      "With --order-by, the newest record is kept. The record that is kept is called the winning record."),
  PARENT_KEY(
      OptionGroup.KEYS,
      "FIELD...",
      "Keep all the rows of each key's winning record",
      "Use this when a recipe makes several rows of one record."),
  ORDER_BY(
      OptionGroup.KEYS,
      "FIELD[:desc]...",
      "Keep each key's record with the greatest value",
      "With :desc, the least value wins. Later fields break ties."),
  DELETE_WHEN(
      OptionGroup.KEYS, "EXPRESSION", "Delete a key if its winning record makes this true", ""),
  PARTITION_BY(
      OptionGroup.KEYS,
      "FIELD...",
      "Partition the rows by this field",
      "convert then writes a directory in Hive's layout. year(FIELD), month(FIELD), day(FIELD) and hour(FIELD) work too, and for a table bucket(N, FIELD)."),
  SPLIT_BY(
      OptionGroup.KEYS,
      "FIELD",
      "Give each value of this field its own output",
      "Each output has its own types. In -o, --table and --schema, {} stands for the value in lower case, with _ in place of anything but letters and digits."),
  WAREHOUSE(
      OptionGroup.TABLE,
      "DIRECTORY",
      "The directory that holds the tables",
      "By default it also holds their catalog."),
  TABLE(OptionGroup.TABLE, "NAME", "The table, such as shop.orders", "The first load creates it."),
  CATALOG(OptionGroup.TABLE, "URI", "Use this REST or JDBC catalog", ""),
  CATALOG_PROPERTY(
      OptionGroup.TABLE,
      "KEY=VALUE...",
      "Set a property of the catalog",
      "KEY=env:NAME takes the value from the environment."),
  TABLE_PROPERTY(
      OptionGroup.TABLE,
      "KEY=VALUE...",
      "Set a property of the table",
      "An example is joist.compact=false. An empty VALUE, as in joist.delete-when=, makes the table forget an option."),
  KEEP_SNAPSHOTS(
      OptionGroup.TABLE,
      "N",
      "How many snapshots to keep",
      "The default is the table's property joist.snapshots-kept."),
  REPLACE(OptionGroup.TABLE, "", "Replace all of the table's rows with the input", ""),
  BATCH_ID(
      OptionGroup.TABLE,
      "ID",
      "Load nothing if this batch is already loaded",
      "Give an id when you load standard input, so that a rerun is safe."),
  DRY_RUN(
      OptionGroup.TABLE,
      "",
      "Report what would happen, and change nothing",
      "The report has the findings, the new and changed columns, and the counts."),
  KEEP_GOING(
      OptionGroup.TABLE,
      "",
      "Leave out each file that has an error",
      "The other files are loaded, and the exit status is 1."),
  FOLLOW(
      OptionGroup.TABLE,
      "",
      "Keep running, and load new files as they come",
      "A file is loaded once it has stopped changing."),
  EVERY(
      OptionGroup.TABLE,
      "DURATION",
      "How long --follow waits between loads",
      "Examples are 500ms, 10s and 1h. The default is 1m."),
  MAX_WAIT(
      OptionGroup.TABLE,
      "DURATION",
      "Exit 1 if a file has waited longer than this",
      "A DURATION is written as 15m or 2h."),
  SNAPSHOT(OptionGroup.TABLE, "ID", "Use this snapshot, with the columns it had", ""),
  REPORT(
      OptionGroup.REPORTS,
      "FORMAT[=FILE]...",
      "Also report as json, sarif, junit, github or html",
      "The format text works too. Without a FILE, the report goes to standard output."),
  FAIL_ON_WARNINGS(OptionGroup.REPORTS, "", "Treat each warning as an error", ""),
  VERBOSE(OptionGroup.REPORTS, "", "Give every finding in full", ""),
  QUIET(OptionGroup.REPORTS, "", "Print only errors", ""),
  SHOW_VALUES(
      OptionGroup.REPORTS,
      "",
      "Quote data values in reports",
      "By default they are quoted only on a terminal."),
  CONFIG(
      OptionGroup.GENERAL,
      "FILE",
      "Take defaults for the options from this file",
      "The default is the nearest joist.yaml or joist.yml in the repository."),
  DATASET(
      OptionGroup.GENERAL,
      "NAME...",
      "Use only this data set of joist.yaml",
      "With an INPUT, the data set's options apply to that input."),
  THREADS(OptionGroup.GENERAL, "N", "How many threads to use", "The default is one for each core."),
  DEBUG(OptionGroup.GENERAL, "", "Show the stack trace of a failure", ""),
  HELP(OptionGroup.GENERAL, "", "Show help: one screen for -h, all for --help", "");

  private final OptionGroup group;

  // OptionText is a record of strings, so the enum stays immutable.
  @SuppressWarnings("ImmutableEnumChecker")
  private final OptionText text;

  Flag(OptionGroup group, String value, String summary, String detail) {
    this.group = group;
    text = OptionText.of(value, summary, detail);
  }

  /** Returns the option's long name without the leading dashes, such as {@code dry-run}. */
  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Returns the letter of the option's short form; empty if it has none. */
  String letter() {
    if (this == OUTPUT) {
      return "o";
    }
    return this == HELP ? "h" : "";
  }

  OptionGroup group() {
    return group;
  }

  OptionText text() {
    return text;
  }

  boolean takesValue() {
    return !text.placeholder().isEmpty();
  }

  boolean repeats() {
    return text.repeats();
  }

  /** Returns whether {@code -h} shows the option for a command with too many to show them all. */
  boolean isCommon() {
    return Set.of(
            OUTPUT,
            OVERWRITE,
            FORMAT,
            RECORDS,
            PROFILE,
            TYPE,
            SCHEMA,
            REJECTS,
            RECIPE,
            PRIMARY_KEY,
            WAREHOUSE,
            TABLE,
            DRY_RUN,
            FOLLOW,
            MAX_WAIT,
            SNAPSHOT,
            LIMIT,
            REPORT)
        .contains(this);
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

  @Override
  public String toString() {
    return "--" + word();
  }
}
