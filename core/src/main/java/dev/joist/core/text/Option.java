package dev.joist.core.text;

import java.util.regex.Pattern;

/**
 * An option that an error message or hint refers to. A user of the command knows it as a flag, such
 * as {@code --include}, and a Java caller as a builder method.
 *
 * <p>Most code that builds a message does not know whether a user of the command or a Java caller
 * will read it. So an option's {@code toString} holds both names, between marker characters. Just
 * before the message is shown, {@link #forCommand} or {@link #forJava} keeps one name and drops the
 * other.
 */
public enum Option {
  INCLUDE("--include", "Input.Builder.include", Takes.TEXT),
  EXCLUDE("--exclude", "Input.Builder.exclude", Takes.TEXT),
  FROM_REJECTS("--from-rejects", "Input.Builder.fromRejects(true)"),
  NO_SIGN_REQUEST("--no-sign-request", "Input.Builder.anonymous(true)"),
  RECORDS("--records", "Input.Builder.records", Takes.PATH),
  RECORDS_KEY("--records-key", "Input.Builder.recordsKey", Takes.TEXT),
  PATH_FIELDS("--path-fields", "Input.Builder.pathFields(true)"),
  RELAXED_SYNTAX("--relaxed-syntax", "Input.Builder.relaxedSyntax(true)"),
  LENIENT("--profile lenient", "Validator.Builder.profile(Profile.LENIENT)"),
  ALLOW("--allow", "Validator.Builder.allow", Takes.TEXT),
  TYPE("--type", "Validator.Builder.type"),
  RESCUE("--rescue", "Validator.Builder.rescue", Takes.TEXT),
  MAX_NULL_DENSITY("--max-null-density", "Validator.Builder.maxNullDensity"),
  NORMALIZE_TIMES("--normalize-times", "Validator.Builder.normalizeTimes(true)"),
  THREADS("--threads", "Validator.Builder.threads"),
  FAIL_ON_WARNINGS("--fail-on-warnings", "Validator.Builder.failOnWarnings(true)"),
  UNIQUE("--unique", "Converter.Builder.unique", Takes.PATH),
  REFERENCES("--references", "Converter.Builder.references"),
  ASSERT("--assert", "Converter.Builder.assertion", Takes.TEXT),
  MIN_ROWS("--min-rows", "Converter.Builder.minRows"),
  MAX_AGE("--max-age", "Converter.Builder.maxAge"),
  STEP("--step", "Recipe.ofSteps"),
  RECIPE("--recipe", "Converter.Builder.recipe"),
  OVERWRITE("--overwrite", "Converter.Builder.overwrite(true)"),
  PARTITION_BY("--partition-by", "Converter.Builder.partitionBy", Takes.TEXT),
  PRIMARY_KEY("--primary-key", "Converter.Builder.primaryKey", Takes.PATH),
  PARENT_KEY("--parent-key", "Converter.Builder.parentKey", Takes.PATH),
  SPLIT_BY("--split-by", "Converter.Builder.splitBy", Takes.PATH),
  ORDER_BY("--order-by", "Converter.Builder.orderBy", Takes.PATH),
  DELETE_WHEN("--delete-when", "Converter.Builder.deleteWhen", Takes.TEXT),
  REJECTS("--rejects", "Converter.Builder.rejects", Takes.TEXT),
  MAX_REJECTS("--max-rejects", "Converter.Builder.maxRejects"),
  MAX_REJECTS_PERCENT("--max-rejects", "Converter.Builder.maxRejectsPercent"),
  WAREHOUSE("--warehouse", "Loader.Builder.warehouse", Takes.TEXT),
  CATALOG("--catalog", "Loader.Builder.catalog", Takes.TEXT),
  CATALOG_PROPERTY("--catalog-property", "Loader.Builder.catalogProperty"),
  TABLE("--table", "Loader.Builder.table", Takes.TEXT),
  REPLACE("--replace", "Loader.Builder.replace(true)"),
  KEEP_GOING("--keep-going", "Loader.Builder.keepGoing(true)"),
  STATUS("joist table status", "IcebergTable.status"),
  REBUILD("joist table rebuild", "IcebergTable.rebuild"),
  DRY_RUN("--dry-run", "Loader.Builder.dryRun(true)"),
  NO_RECIPE("--no-recipe", "Loader.Builder.noRecipe(true)"),
  TABLE_PROPERTY("--table-property", "Loader.Builder.tableProperty"),
  BATCH_ID("--batch-id", "batchId"),
  LIMIT("--limit", "limit"),
  SNAPSHOT("--snapshot", "snapshot"),
  KEEP_SNAPSHOTS("--keep-snapshots", "keptSnapshots"),
  FOLLOW("--follow", "Loader.follow"),
  EVERY("--every", "the pause of Loader.follow");

  // Marker characters that delimit an option's two names in a message: START flag BETWEEN method
  // END. They are Unicode noncharacters, which are reserved for a program's internal use. User data
  // cannot be mistaken for a marker, because the class Quoting escapes these characters in JSON
  // keys.
  private static final char START = '\uFDD0';
  private static final char BETWEEN = '\uFDD1';
  private static final char END = '\uFDD2';

  private static final Pattern BOTH_NAMES =
      Pattern.compile(START + "(.*?)" + BETWEEN + "(.*?)" + END, Pattern.DOTALL);

  /** The type of the builder method's argument. */
  private enum Takes {
    TEXT,
    PATH,
    OTHER
  }

  private final String flag;
  private final String method;
  private final Takes takes;

  Option(String flag, String method) {
    this(flag, method, Takes.OTHER);
  }

  Option(String flag, String method, Takes takes) {
    this.flag = flag;
    this.method = method;
    this.takes = takes;
  }

  /**
   * Returns text that holds one wording for users of the command and another for Java callers.
   * {@link #forCommand} or {@link #forJava} later keeps one of the two.
   */
  public static String either(String forCommand, String forJava) {
    return START + forCommand + BETWEEN + forJava + END;
  }

  /** Returns a message with each option named as a flag. */
  public static String forCommand(String message) {
    return pick(message, "$1");
  }

  /** Returns a message with each option named as a builder method. */
  public static String forJava(String message) {
    return pick(message, "$2");
  }

  /**
   * Returns Java source code that creates the path of a JSON field, such as {@code
   * FieldPath.parse("user.id")}.
   */
  public static String pathInJava(Object path) {
    return "FieldPath.parse(" + Quoting.json(path.toString()) + ")";
  }

  /**
   * Returns message text for this option with a placeholder as its value, such as {@code --include
   * GLOB}.
   */
  public String taking(String placeholder) {
    return either(flag + " " + placeholder, method + "(" + placeholder + ")");
  }

  /**
   * Returns message text for this option with the value that the user gave, such as {@code
   * --threads 4}.
   */
  public String givenAs(Object value) {
    return either(flag + " " + value, call(value));
  }

  /**
   * Returns message text for this option with a value. The value is quoted so that the user can
   * paste the text into a shell.
   */
  public String toPaste(Object value) {
    return either(flag + " " + Quoting.shell(value.toString()), call(value));
  }

  /**
   * Returns message text that holds both the flag and the Java method. {@link #forCommand} or
   * {@link #forJava} later keeps one of them.
   */
  @Override
  public String toString() {
    return either(flag, method);
  }

  private String call(Object value) {
    String argument =
        switch (takes) {
          case TEXT -> Quoting.json(value.toString());
          case PATH -> pathInJava(value);
          case OTHER -> value.toString();
        };
    return method + "(" + argument + ")";
  }

  private static String pick(String message, String group) {
    return message.indexOf(START) < 0 ? message : BOTH_NAMES.matcher(message).replaceAll(group);
  }
}
