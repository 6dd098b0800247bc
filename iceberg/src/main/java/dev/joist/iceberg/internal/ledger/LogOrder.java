package dev.joist.iceberg.internal.ledger;

import dev.joist.core.source.FileNames;
import dev.joist.shaded.org.apache.commons.io.FilenameUtils;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Sorts the files of each rotated log into the order in which they were written. By name, {@code
 * app.jsonl} would come before the older {@code app.jsonl.1}. In an upsert, an old record would
 * then overwrite a newer record with the same primary key.
 */
final class LogOrder {
  private final MatchCandidates candidates;
  private final Set<String> rotated;

  LogOrder(LoadedFileMatcher matcher) {
    candidates = matcher.candidates();
    rotated = matcher.rotatedLogs().stream().map(Place::name).collect(Collectors.toSet());
  }

  /**
   * Sorts the files of each log, oldest first, within the list positions that they already occupy.
   * All other files stay where they are.
   */
  <T> void sort(List<T> items, Function<T, InputFile> fileOf) {
    Map<String, List<Integer>> positionsByLog = new HashMap<>();
    for (int i = 0; i < items.size(); i++) {
      InputFile file = fileOf.apply(items.get(i));
      if (!file.isStream()) {
        positionsByLog.computeIfAbsent(logOf(file.place()), log -> new ArrayList<>()).add(i);
      }
    }
    positionsByLog.forEach(
        (log, positions) -> {
          Iterator<T> oldestFirst =
              positions.stream()
                  .map(items::get)
                  .sorted(Comparator.comparing(fileOf, byAge(log)))
                  .toList()
                  .iterator();
          positions.forEach(position -> items.set(position, oldestFirst.next()));
        });
  }

  /**
   * Returns the name of the log that a file was rotated from, such as {@code app.jsonl} for {@code
   * app.jsonl.1}. For any other file, returns the file's own name.
   */
  private String logOf(Place place) {
    String plain = FileNames.withoutCompression(place.name());
    String unrotated = FileNames.withoutRotation(place.name());
    if (!unrotated.equals(plain)) {
      return unrotated;
    }
    // A number before the extension may or may not come from log rotation. After a dot
    // (app.2.jsonl), assume that it does if app.jsonl is in the input or was loaded before. After
    // another separator (data-2.jsonl), assume so only if data.jsonl is known to have been rotated.
    return candidates
        .generation(place)
        .map(generation -> generation.log().name())
        .filter(log -> plain.startsWith(FilenameUtils.removeExtension(log) + "."))
        .or(
            () ->
                rotated.isEmpty()
                    ? Optional.empty()
                    : RotatedNames.withoutSuffix(place.name()).stream()
                        .filter(rotated::contains)
                        .sorted()
                        .findFirst())
        .orElse(place.name());
  }

  /**
   * Orders a log's files from oldest to newest, ending with the file that is still being written,
   * such as {@code app.jsonl}. With logrotate's names, such as {@code app.jsonl.2}, a higher number
   * is older. Other loggers may count either way, so their files are ordered by modification time.
   */
  private static Comparator<InputFile> byAge(String log) {
    Predicate<InputFile> isLive = file -> file.place().name().equals(log);
    return Comparator.<InputFile, Boolean>comparing(isLive::test)
        .thenComparing(
            file ->
                -RotatedNames.generation(file.place())
                    .filter(RotatedNames.Generation::isCertain)
                    .map(RotatedNames.Generation::number)
                    .orElse(0))
        .thenComparing(
            file ->
                isLive.test(file) || RotatedNames.generation(file.place()).isEmpty()
                    ? Instant.EPOCH
                    : file.file().modified());
  }
}
