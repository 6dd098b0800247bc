package dev.joist.iceberg.internal.commit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.core.storage.Storages;
import dev.joist.iceberg.Loader;
import dev.joist.iceberg.internal.catalog.Address;
import dev.joist.iceberg.internal.catalog.CatalogConnection;
import dev.joist.inference.testing.Samples;
import dev.joist.shaded.org.apache.commons.io.function.IOSupplier;
import dev.joist.shaded.org.apache.commons.io.function.Uncheck;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.exceptions.NotFoundException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests the retry loop of {@link Committer}, with a change that sets one table property. */
class CommitterTest {
  private final List<String> events = new ArrayList<>();
  private Path warehouse;
  private CatalogConnection connection;

  /**
   * A change that runs {@code meanwhile} while it is first staged, between the read of the table
   * and the commit.
   */
  private final class SetProperty implements TableChange<String> {
    private final boolean holds;
    private Runnable meanwhile;

    SetProperty(boolean holds, Runnable meanwhile) {
      this.holds = holds;
      this.meanwhile = meanwhile;
      events.add("plan");
    }

    @Override
    public boolean holdsOn(TableState later) {
      return holds;
    }

    @Override
    public void stage(PinnedTransaction attempt) {
      events.add("stage");
      attempt.transaction().updateProperties().set("ours", "set").commit();
      meanwhile.run();
      meanwhile = () -> {};
    }

    @Override
    public String receipt() {
      return "confirmed";
    }

    @Override
    public Optional<String> findIn(TableState table) {
      return Optional.ofNullable(table.metadata())
          .filter(found -> found.properties().containsKey("ours"))
          .map(found -> "found");
    }

    @Override
    public void close() {
      events.add("close");
    }
  }

  @BeforeEach
  void createTable(@TempDir Path directory) throws IOException {
    warehouse = directory;
    Loader.builder()
        .warehouse(directory)
        .table("shop.orders")
        .build()
        .load(Samples.json("{\"id\":1}"))
        .orThrow();
    connection =
        CatalogConnection.open(
            new Address(null, Map.of(), directory.toString(), "shop.orders"),
            Storages.HERE,
            /* mayCreate= */ false);
  }

  @AfterEach
  void closeCatalog() throws IOException {
    connection.close();
  }

  @Test
  void aChangeThatStillHoldsIsStagedAgainOnTheOtherWritersVersion() throws IOException {
    assertEquals(
        "confirmed",
        Committer.commit(
            this::read, table -> new SetProperty(true, () -> setByAnotherWriter("theirs"))));
    assertEquals(List.of("plan", "stage", "stage", "close"), events);
    assertTrue(read().metadata().properties().keySet().containsAll(List.of("ours", "theirs")));
  }

  @Test
  void aChangeThatNoLongerHoldsIsClosedAndPlannedAgain() throws IOException {
    assertEquals(
        "confirmed",
        Committer.commit(
            this::read,
            table ->
                new SetProperty(
                    false, events.isEmpty() ? () -> setByAnotherWriter("theirs") : () -> {})));
    assertEquals(List.of("plan", "stage", "close", "plan", "stage", "close"), events);
  }

  @Test
  void aRefusedChangeThatIsFoundInTheTableIsNotSentAgain() throws IOException {
    assertEquals(
        "found",
        Committer.commit(
            this::read, table -> new SetProperty(true, () -> setByAnotherWriter("ours"))));
    assertEquals(List.of("plan", "stage", "close"), events);
  }

  @Test
  void aCatalogThatCannotBeAskedAfterAFailedRequestLeavesTheOutcomeUnknown() {
    IOSupplier<TableState> onlyOnce =
        () -> {
          if (!events.isEmpty()) {
            throw new IOException("away");
          }
          return read();
        };
    assertThrows(
        CommitOutcomeUnknown.class,
        () ->
            Committer.commit(
                onlyOnce, table -> new SetProperty(true, () -> setByAnotherWriter("theirs"))));
    assertEquals(List.of("plan", "stage", "close"), events);
  }

  @Test
  void aMissingFileIsDamageIfTheTableHasNotChanged() {
    assertThrows(
        NotFoundException.class,
        () ->
            Committer.commit(
                this::read,
                table -> {
                  events.add("plan");
                  throw new NotFoundException("a manifest");
                }));
    assertEquals(List.of("plan"), events);
  }

  @Test
  void aTableThatSeemsToBeGoneAfterAFailedRequestProvesNothing() throws IOException {
    Address absent = new Address(null, Map.of(), warehouse.toString(), "shop.renamed");
    try (CatalogConnection elsewhere =
        CatalogConnection.open(absent, Storages.HERE, /* mayCreate= */ false)) {
      IOSupplier<TableState> goneAfterOneRead =
          () -> events.isEmpty() ? read() : new TableState(elsewhere, Set.of(), null);
      assertThrows(
          CommitOutcomeUnknown.class,
          () ->
              Committer.commit(
                  goneAfterOneRead,
                  table -> new SetProperty(true, () -> setByAnotherWriter("ours"))));
    }
    assertEquals(List.of("plan", "stage", "close"), events);
  }

  private TableState read() throws IOException {
    return new TableState(connection, Set.of(), null);
  }

  private void setByAnotherWriter(String property) {
    new BaseTable(Uncheck.get(connection::find).orElseThrow(), "shop.orders")
        .updateProperties()
        .set(property, "set")
        .commit();
  }
}
