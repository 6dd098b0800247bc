package dev.joist.iceberg.internal.load;

import dev.joist.converter.expectation.StoredTable;
import dev.joist.converter.pipeline.DataSetSettings;
import dev.joist.core.storage.Storage;
import dev.joist.core.work.Interrupts;
import dev.joist.iceberg.internal.catalog.CatalogConnection;
import dev.joist.iceberg.internal.catalog.Failures;
import dev.joist.iceberg.internal.commit.TableState;
import dev.joist.iceberg.settings.LoaderSettings;
import dev.joist.inference.Caller;
import dev.joist.inference.Input;
import dev.joist.inference.JoistException;
import dev.joist.inference.Result;
import dev.joist.shaded.org.apache.commons.io.function.IOFunction;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Loads several data sets, one after another, each into its own table and in its own commit. */
public final class DataSetLoads {
  /** In the order of loading: a data set comes after those that it refers to. */
  private final List<Member> members = new ArrayList<>();

  /**
   * The data sets whose latest load did not pass. Rows that only their input has must not satisfy a
   * reference, or a table would refer to rows that no table has.
   */
  private final Set<String> refused = new HashSet<>();

  /** The table of a data set. */
  public record Table(LoaderSettings loader) implements DataSetSettings.Table {
    @Override
    public <T> T read(Storage storage, IOFunction<StoredTable, T> reader) {
      try (CatalogConnection connection =
          CatalogConnection.open(loader.address(), storage, /* mayCreate= */ false)) {
        return reader.apply(
            KeptRows.all(
                TableState.of(connection), loader.converter().options().validator().threads()));
      } catch (IOException | RuntimeException e) {
        throw Failures.worded(e, "read", loader.address());
      }
    }
  }

  /** One data set to load. */
  record Member(String name, Input input, LoaderSettings settings) {}

  /**
   * @throws JoistException if a data set has no table
   */
  public DataSetLoads(List<DataSetSettings> dataSets) {
    Map<String, Member> waiting = new LinkedHashMap<>();
    for (DataSetSettings dataSet : dataSets) {
      if (!(dataSet.table() instanceof Table table)) {
        throw new JoistException(
            "the data set " + dataSet.name() + " has no table; Loader.dataSet gives it one");
      }
      waiting.put(
          dataSet.name(),
          new Member(dataSet.name(), dataSet.input(), table.loader.with(dataSet.converter())));
    }
    dataSets.forEach(dataSet -> addAfterReferenced(dataSet.name(), waiting));
  }

  /** Loads each data set once. */
  public Result once() {
    List<Result.Part> parts = new ArrayList<>();
    for (Member member : members) {
      Result.Part part =
          Result.Part.of(
              member.name, () -> Load.once(settingsOf(member), member.input, /* batch= */ null));
      note(member, part.ok());
      parts.add(part);
    }
    return Result.ofDataSets(parts, caller());
  }

  /**
   * Polls the data sets in turn until a batch fails, and returns that batch's result. Each result
   * that {@code events} gets has one part.
   */
  public Result follow(Duration every, Follow.Events events) {
    List<Follow> follows = new ArrayList<>();
    try {
      for (Member member : members) {
        follows.add(
            new Follow(
                () -> settingsOf(member),
                member.input,
                every,
                new Follow.Events(
                    result -> {
                      note(member, result.ok());
                      events.loaded().accept(asPart(member, result));
                    },
                    away -> events.away().accept(named(member, away)),
                    cause -> events.waiting().accept(member.name + ": " + cause))));
      }
      while (true) {
        for (int i = 0; i < members.size(); i++) {
          Optional<Result> failed = poll(members.get(i), follows.get(i));
          if (failed.isPresent()) {
            return asPart(members.get(i), failed.get());
          }
        }
        Interrupts.sleep(every.toMillis());
      }
    } finally {
      follows.forEach(Follow::close);
    }
  }

  private static Optional<Result> poll(Member member, Follow follow) {
    try {
      return follow.poll();
    } catch (JoistException e) {
      throw named(member, e);
    }
  }

  private void addAfterReferenced(String name, Map<String, Member> waiting) {
    Member member = waiting.remove(name);
    if (member != null) {
      member
          .settings
          .converter()
          .options()
          .expectations()
          .referenced()
          .forEach(other -> addAfterReferenced(other, waiting));
      members.add(member);
    }
  }

  private LoaderSettings settingsOf(Member member) {
    return member.settings.with(
        member
            .settings
            .converter()
            .referringTo(
                other ->
                    refused.contains(other.name()) && !other.name().equals(member.name)
                        ? other.withoutInput()
                        : other));
  }

  private void note(Member member, boolean passed) {
    if (passed) {
      refused.remove(member.name);
    } else {
      refused.add(member.name);
    }
  }

  private Result asPart(Member member, Result result) {
    return Result.ofDataSets(List.of(Result.Part.of(member.name, () -> result)), caller());
  }

  private static JoistException named(Member member, JoistException failure) {
    return new JoistException(member.name + ": " + failure.template(), failure);
  }

  private Caller caller() {
    return members.get(0).settings.converter().options().validator().caller();
  }
}
