package dev.joist.iceberg.internal.load;

import dev.joist.core.text.Option;
import dev.joist.iceberg.internal.ledger.InputFile;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Type;
import java.io.File;
import java.io.IOException;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Keeps a table's rejects files from being loaded into it as data, which would add their keys as
 * columns.
 */
final class OwnRejects {
  /** The name that {@link PendingRejects#nameOf} gives, with any ending that compression adds. */
  private static final Pattern NAME = Pattern.compile("(\\d{8,18})-(\\d{1,19})\\.jsonl(\\.\\w+)?");

  private static final Set<String> KEYS = Set.of("file", "line", "rule", "path");

  private OwnRejects() {}

  /** Throws if a new file has the name of the rejects of one of the table's loads. */
  static void checkIsNotAmong(LoadPlan plan) throws IOException {
    if (plan.feed().sources().syntax().held() != null) {
      return;
    }
    for (InputFile file : plan.backlog().files()) {
      String name = file.source().name();
      Matcher parts =
          NAME.matcher(
              name.substring(
                  Math.max(name.lastIndexOf('/'), name.lastIndexOf(File.separatorChar)) + 1));
      if (parts.matches()
          && plan.table()
              .ledger()
              .hasLoaded(Long.parseLong(parts.group(1)), Long.parseUnsignedLong(parts.group(2)))) {
        throw refusal(
            name + " holds records that " + plan.table().connection().name() + " has set aside");
      }
    }
  }

  /**
   * Throws if a load would give an existing table the keys of a rejects file, as one does that was
   * renamed or piped.
   */
  static void checkAddsNoneOfTheirColumns(LoadPlan plan, Type.Struct schema) {
    Set<String> keys = schema.fields().stream().map(Type.Field::name).collect(Collectors.toSet());
    Predicate<String> isNew =
        key -> keys.contains(key) && plan.columns().id(FieldPath.ROOT.key(key)).isEmpty();
    if (plan.table().metadata() != null
        && !(plan.mode() instanceof Rebuild)
        && plan.feed().sources().syntax().held() == null
        && keys.containsAll(KEYS)
        && isNew.test("rule")
        && (isNew.test("record") || isNew.test("record_base64"))) {
      throw refusal(
          "the input has the lines of a rejects file, whose keys would become columns of "
              + plan.table().connection().name());
    }
  }

  private static JoistException refusal(String cause) {
    return new JoistException(cause + "; to load those records, add " + Option.FROM_REJECTS);
  }
}
