package dev.joist.iceberg.internal.load;

import dev.joist.core.text.Option;
import dev.joist.core.text.Words;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.internal.ledger.InputFile;
import dev.joist.iceberg.internal.ledger.Ledger;
import dev.joist.iceberg.internal.ledger.LedgerCommit;
import dev.joist.iceberg.internal.ledger.LoadInput;
import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.Type;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Keeps a table's rejects files from being loaded into it as data, which would add their keys as
 * columns, and from being replayed wrongly.
 */
final class OwnRejects {
  /** The name that {@link PendingRejects#nameOf} gives, with any ending that compression adds. */
  private static final Pattern NAME = Pattern.compile("(\\d{8,18})-(\\d{1,19})\\.jsonl(\\.\\w+)?");

  private static final Set<String> KEYS = Set.of("file", "line", "rule", "path");

  private OwnRejects() {}

  /**
   * Takes the rejects of loads that were rolled back out of a replay. The files of such a load are
   * new again, so its records are set aside a second time, and would be replayed twice.
   */
  static LoadInput withoutThoseUndone(LoadInput found, TableState table) throws IOException {
    Ledger ledger = table.ledger();
    List<InputFile> undone = new ArrayList<>();
    for (InputFile file :
        found.sources().syntax().held() == null ? List.<InputFile>of() : found.ready()) {
      if (!ledger.has(file)
          && loadOf(file, table).filter(load -> !ledger.isInEffect(load)).isPresent()) {
        undone.add(file);
      }
    }
    return undone.isEmpty()
        ? found
        : found.passingOver(
            undone,
            "passed over the rejects of "
                + Words.count(undone.size(), "load")
                + " that a rollback has undone");
  }

  /** Throws if a new file has the name of the rejects of one of the table's loads. */
  static void checkIsNotAmong(LoadPlan plan) throws IOException {
    if (plan.feed().sources().syntax().held() != null) {
      return;
    }
    for (InputFile file : plan.backlog().files()) {
      if (loadOf(file, plan.table()).isPresent()) {
        throw refusal(
            file.source().name()
                + " holds records that "
                + plan.table().connection().name()
                + " has set aside");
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

  /**
   * Throws if a replay adds columns without running the recipe of the table's loads. Rejects hold
   * the original text, with all that this recipe drops.
   */
  static void checkAddsNothingThatTheRecipeDrops(LoadPlan plan, List<FieldPath> added) {
    String ofTheTable = plan.lasting().recipe();
    if (plan.feed().sources().syntax().held() != null
        && plan.feed().hasRecipe()
        && ofTheTable != null
        && !added.isEmpty()
        && !plan.feed().reshaper().includesRecipes(ofTheTable)) {
      throw new JoistException(
          "the rejects would add the column "
              + added.get(0)
              + ", which the table's recipe may drop; give that recipe too, as it was at the last load, with another "
              + Option.RECIPE.taking("FILE"));
    }
  }

  private static Optional<LedgerCommit> loadOf(InputFile file, TableState table)
      throws IOException {
    String name = file.source().name().replace(File.separatorChar, '/');
    Matcher parts = NAME.matcher(name.substring(name.lastIndexOf('/') + 1));
    return parts.matches()
        ? table
            .ledger()
            .commitOf(Long.parseLong(parts.group(1)), Long.parseUnsignedLong(parts.group(2)))
        : Optional.empty();
  }

  private static JoistException refusal(String cause) {
    return new JoistException(cause + "; to load those records, add " + Option.FROM_REJECTS);
  }
}
