package dev.joist.iceberg.internal.load;

import dev.joist.core.source.Selection;
import dev.joist.core.storage.PathInfo;
import dev.joist.core.text.Option;
import dev.joist.core.work.Interrupts;
import dev.joist.iceberg.LoadSummary;
import dev.joist.iceberg.internal.catalog.Failures;
import dev.joist.iceberg.internal.ledger.InputFile;
import dev.joist.iceberg.internal.ledger.LeftOutFiles;
import dev.joist.iceberg.internal.ledger.LoadInput;
import dev.joist.iceberg.internal.ledger.Place;
import dev.joist.iceberg.settings.LoaderSettings;
import dev.joist.inference.Caller;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@code --follow}: polls an input, and loads each file once it has stopped changing.
 */
public final class Follow implements Load.Choice, AutoCloseable {
  private final Supplier<LoaderSettings> settings;
  private final Load load;
  private final Events events;
  private final Duration every;
  private boolean isFirstPoll = true;

  /** The state of each file at the last poll; null before the first poll. */
  private @Nullable Set<FileState> seen;

  private Set<FileState> wereReady = Set.of();
  private boolean hasNothingNew;

  /**
   * The files that {@code --keep-going} has left out, each as it was then. One is tried again when
   * it has changed.
   */
  private final Map<Place, FileState> leftOut = new HashMap<>();

  /**
   * The callbacks of the polling loop.
   *
   * @param loaded called after each load that commits a snapshot or leaves out a file
   * @param away called after a failure that may be temporary, before the load is retried
   * @param waiting called with a message when an input directory has files, but none that is
   *     selected for loading
   */
  public record Events(
      Consumer<Result> loaded, Consumer<JoistException> away, Consumer<String> waiting) {}

  /**
   * @param version the storage's mark of a change, such as a modification time
   */
  private record FileState(Place place, long size, String version) {
    FileState(Place place, PathInfo file) {
      this(place, file.size(), file.version());
    }
  }

  /**
   * @param settings gives the settings for each poll
   */
  Follow(Supplier<LoaderSettings> settings, Input input, Duration every, Events events) {
    checkCanFollow(settings.get(), every);
    this.settings = settings;
    this.every = every;
    this.events = events;
    Set<String> said = new HashSet<>();
    Caller caller = settings.get().converter().options().validator().caller();
    load =
        new Load(
            settings.get(),
            input,
            Selection.Expected.LATER,
            cause -> {
              if (said.add(cause)) {
                events.waiting.accept(caller.word(cause));
              }
            });
  }

  /**
   * Polls and loads until the files of one load fail validation, and returns that load's result.
   */
  public static Result run(LoaderSettings settings, Input input, Duration every, Events events) {
    try (Follow follow = new Follow(() -> settings, input, every, events)) {
      Optional<Result> failed = follow.poll();
      while (failed.isEmpty()) {
        Interrupts.sleep(every.toMillis());
        failed = follow.poll();
      }
      return failed.get();
    }
  }

  /**
   * Loads what is ready. Returns the result if the load was refused whole, which ends the polling.
   */
  Optional<Result> poll() {
    Result result = null;
    try {
      load.use(settings.get());
      result = load.run(null, this).orElse(null);
    } catch (JoistException e) {
      // Retry a temporary failure, such as a file that changes while it is read. The exception
      // is a first poll that cannot reach the input or the catalog. The user has probably
      // mistyped its location, so fail at once.
      if (!Failures.mayPass(e) || (isFirstPoll && !load.hasReachedTable())) {
        throw e;
      }
      events.away.accept(e);
    }
    isFirstPoll = false;
    if (result == null) {
      return Optional.empty();
    }
    LoadSummary summary = LoadSummary.of(result);
    remember(load.leftOut(), summary);
    if (!result.ok() && summary.filesLeftOut().isEmpty()) {
      return Optional.of(result);
    }
    if (!result.ok() || summary.snapshot().isPresent()) {
      events.loaded.accept(result);
    }
    return Optional.empty();
  }

  @Override
  public void close() {
    load.close();
  }

  private static void checkCanFollow(LoaderSettings settings, Duration every) {
    if (settings.replace()) {
      throw new JoistException(
          Option.REPLACE
              + " cannot go with "
              + Option.FOLLOW
              + ", which may see only some of the files");
    }
    if (settings.dryRun()) {
      throw new JoistException(
          Option.DRY_RUN
              + " changes nothing, so there is nothing to "
              + Option.either("--follow", "follow"));
    }
    if (every.toMillis() < 1) {
      throw new JoistException(Option.EVERY + " must be at least 1ms");
    }
  }

  /**
   * Keeps as ready the files that are unchanged since the last poll, unless they were left out as
   * they are. On the first poll, keeps those that are older than the polling interval.
   */
  @Override
  public LoadInput among(LoadInput all) {
    Set<FileState> readyBefore = wereReady;
    wereReady = new HashSet<>();
    Set<FileState> before = seen;
    Instant old = Instant.now().minus(every);
    seen = new HashSet<>();

    List<InputFile> ready = new ArrayList<>();
    List<InputFile> unsettled = new ArrayList<>();
    List<InputFile> stillOut = new ArrayList<>();
    for (InputFile inputFile : all.ready()) {
      PathInfo file = fileOf(inputFile);
      FileState state = new FileState(inputFile.place(), file);
      seen.add(state);
      // An empty file is skipped, because its writer has not started yet.
      boolean isSettled =
          file.size() > 0
              && (before == null ? file.modified().isBefore(old) : before.contains(state));
      FileState stateLeftOut = leftOut.get(inputFile.place());
      if (isSettled && !state.equals(stateLeftOut)) {
        ready.add(inputFile);
        wereReady.add(state);
        leftOut.remove(inputFile.place());

      } else {
        (stateLeftOut == null ? unsettled : stillOut).add(inputFile);
      }
    }
    hasNothingNew = readyBefore.containsAll(wereReady);
    return new LoadInput(
        all.sources(), all.archives(), ready, unsettled, LeftOutFiles.of(stillOut));
  }

  @Override
  public boolean hasNothingNew() {
    return hasNothingNew;
  }

  /**
   * Remembers the files that are left out. One that was not read again keeps the state in which it
   * was last read.
   */
  private void remember(List<InputFile> files, LoadSummary batch) {
    Set<Place> earlier = Set.copyOf(leftOut.keySet());
    leftOut.keySet().retainAll(files.stream().map(InputFile::place).collect(Collectors.toSet()));
    files.forEach(
        file -> leftOut.putIfAbsent(file.place(), new FileState(file.place(), fileOf(file))));
    // New columns may suit an earlier file, such as one whose lists were all empty.
    if (!batch.columnsAdded().isEmpty() || !batch.columnsChanged().isEmpty()) {
      leftOut.keySet().removeAll(earlier);
    }
  }

  private static PathInfo fileOf(InputFile inputFile) {
    return inputFile
        .source()
        .file()
        .orElseThrow(
            () ->
                new JoistException(
                    Option.FOLLOW
                        + " takes files, and "
                        + inputFile.source().name()
                        + " is a stream"));
  }
}
