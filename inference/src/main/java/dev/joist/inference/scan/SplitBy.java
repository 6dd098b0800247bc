package dev.joist.inference.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.tape.Tape;
import dev.joist.inference.FieldPath;
import dev.joist.inference.RuleDoc;
import dev.joist.shaded.org.apache.commons.io.function.IOFunction;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * How a scan divides its rows into parts, and what each part's rows must meet. All worker threads
 * share one instance.
 */
public final class SplitBy {
  /** The most parts: 1,000. More values than that are ids rather than types. */
  public static final int MOST_PARTS = 1_000;

  public static final RuleDoc DOC =
      new RuleDoc(
          "split-value",
          "the field of --split-by cannot name a row's file or table. That happens if the field is null, absent, empty, an object or a list. It also happens if two values give the same name, or if the field has more than 1,000 values. Under --parent-key, the rule also fires when the rows of one record have different values",
          "Each value becomes the name of a file or a table. That name is in lower case, with _ in place of everything but letters and digits. A row without a name has nowhere to go, and two values with the same name would have their rows mixed.",
          "give every row a value, and make sure that different values give different names; a recipe can set them",
          /* ifAllowed= */ "",
          new RuleDoc.Example(
              "{\"type\": \"Page View\"}\n{\"type\": \"page-view\"}",
              "{\"type\": \"Page View\"}\n{\"type\": \"click\"}",
              "--split-by type"),
          RuleDoc.Tag.WHOLE_INPUT);

  /** Leaves room in a file's name, which most file systems limit to 255 bytes. */
  private static final int MOST_NAME_BYTES = 200;

  /** The names of the tables that Joist keeps beside a user's. */
  private static final Pattern RESERVED = Pattern.compile("joist_split|.*joist_ledger");

  private final FieldPath field;
  private final boolean keepsRecordsWhole;
  private final List<SplitValue> known;
  private final IOFunction<SplitValue, RecordRequirements> requirements;
  private final Map<SplitValue, RecordRequirements> found = new ConcurrentHashMap<>();

  /**
   * @param keepsRecordsWhole whether all the rows of a record must be in one part. Under a parent
   *     key, a part would otherwise keep the rows that a later record no longer has for it
   * @param known the values that earlier runs have found, which keep their names
   * @param requirements is called once for each value, by one thread at a time
   */
  public SplitBy(
      FieldPath field,
      boolean keepsRecordsWhole,
      List<SplitValue> known,
      IOFunction<SplitValue, RecordRequirements> requirements) {
    this.field = field;
    this.keepsRecordsWhole = keepsRecordsWhole;
    this.known = known;
    this.requirements = requirements;
  }

  FieldPath field() {
    return field;
  }

  boolean keepsRecordsWhole() {
    return keepsRecordsWhole;
  }

  List<SplitValue> known() {
    return known;
  }

  /** Returns the token of a row's value, or -1 if it has none. */
  static int find(Tape tape, int row, FieldPath field) {
    int token = row;
    for (int step = 0; step < field.steps().size() && token >= 0; step++) {
      token = tape.member(token, ((FieldPath.Key) field.steps().get(step)).name());
    }
    return token;
  }

  /** Returns whether what {@link #find} gave is a string, a number or a boolean. */
  static boolean isScalar(Tape tape, int token) {
    return token >= 0 && tape.tag(token) != Tape.NULL && tape.tag(token) < Tape.OBJECT;
  }

  /** Returns why a value cannot name a part, or empty if it can. */
  static Optional<String> faultOf(SplitValue value) {
    String name = value.name();
    return name.isEmpty()
        ? Optional.of("is empty")
        : name.getBytes(UTF_8).length > MOST_NAME_BYTES
            ? Optional.of("is too long for a name")
            : RESERVED.matcher(name).matches()
                ? Optional.of("has a name that Joist keeps for its own tables")
                : Optional.empty();
  }

  /**
   * Returns what a part's rows must meet. Returns empty once there are too many parts, so that the
   * run will fail.
   */
  Optional<RecordRequirements> requirementsOf(SplitValue value) throws IOException {
    RecordRequirements own = found.get(value);
    return own != null ? Optional.of(own) : add(value);
  }

  private synchronized Optional<RecordRequirements> add(SplitValue value) throws IOException {
    if (!found.containsKey(value) && found.size() < MOST_PARTS) {
      found.put(value, requirements.apply(value));
    }
    return Optional.ofNullable(found.get(value));
  }
}
