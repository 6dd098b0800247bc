package dev.joist.iceberg.internal.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.converter.key.KeyBytes;
import dev.joist.converter.key.KeyRecords;
import dev.joist.converter.key.OrderBytes;
import dev.joist.converter.layout.Layout;
import dev.joist.core.source.Source;
import dev.joist.core.source.Sources;
import dev.joist.core.source.Syntax;
import dev.joist.core.tape.ByteSink;
import dev.joist.core.tape.Records;
import dev.joist.core.work.Workers;
import dev.joist.iceberg.internal.ledger.Ledger;
import dev.joist.iceberg.internal.ledger.LedgerUpdate;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import dev.joist.inference.scan.Allowance;
import dev.joist.inference.scan.Feed;
import dev.joist.inference.scan.RecordCheck;
import dev.joist.inference.scan.RecordRequirements;
import dev.joist.inference.scan.Reshaper;
import dev.joist.inference.scan.Scan;
import dev.joist.inference.scan.ScanOptions;
import dev.joist.inference.scan.ScannedChunk;
import dev.joist.inference.shape.Declared;
import dev.joist.inference.typing.Typing;
import dev.joist.validator.check.ValidatorSettings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** The keys that a table remembers as deleted, under a layout that has an order field. */
record DeletedKeys(Ledger ledger, Layout layout, Declared columns) {
  /** How many bytes of keys go through the recipe at once. */
  private static final int BLOCK_BYTES = 4 << 20;

  long count() throws IOException {
    AtomicLong count = new AtomicLong();
    ledger.forEachDeletion(key -> true, (key, order) -> count.incrementAndGet());
    return count.get();
  }

  /**
   * Sends each key and its order through a recipe, and adds the result to an update. Returns how
   * many did not fit the new schema.
   */
  long convert(Reshaper recipe, Type.Struct schema, LedgerUpdate update) throws IOException {
    KeyRecords records =
        new KeyRecords(layout.key().fields(), layout.order(), field -> columns.at(field).leaf());
    ByteArrayOutputStream block = new ByteArrayOutputStream();
    AtomicLong lost = new AtomicLong();
    ledger.forEachDeletion(
        key -> true,
        (key, order) -> {
          block.writeBytes((records.toJson(key, order) + "\n").getBytes(UTF_8));
          if (block.size() >= BLOCK_BYTES) {
            lost.addAndGet(convert(block, recipe, schema, update));
          }
        });
    return lost.get() + convert(block, recipe, schema, update);
  }

  private long convert(
      ByteArrayOutputStream block, Reshaper recipe, Type.Struct schema, LedgerUpdate update)
      throws IOException {
    Declared declared = Declared.NOTHING;
    for (FieldPath field : layout.keyAndOrder()) {
      declared =
          declared.with(
              field.steps(), Declared.leaf(schema.at(field).orElseThrow()).cuttingTimes());
    }
    ScanOptions typed = ValidatorSettings.checkOf(declared).scan();
    Layout keyOnly = layout.withoutPartitions();
    List<RecordCheck> checks = new ArrayList<>(typed.requirements().checks());
    checks.addAll(keyOnly.checks(declared, Typing.Times.USUAL, Allowance.NONE));
    Feed feed =
        new Feed(
            Sources.of(new Source.OfBytes("deleted keys", block.toByteArray()), Syntax.STRICT),
            recipe);
    block.reset();
    KeyBytes keys = new KeyBytes(layout.key().fields(), schema);
    OrderBytes orders = new OrderBytes(layout.order(), schema);
    try (Scan scan =
        new Scan(
            feed,
            typed.withRequirements(new RecordRequirements(declared, checks, /* setAside= */ true)),
            new Workers(1))) {
      for (ScannedChunk chunk = scan.next(); chunk != null; chunk = scan.next()) {
        for (Records run : chunk.records()) {
          for (int record = 0; record < run.count(); record++) {
            ByteSink key = new ByteSink();
            ByteSink order = new ByteSink();
            keys.write(chunk.tape(), run.token(record), key);
            orders.write(chunk.tape(), run.token(record), order);
            update.addDeletion(key.toByteArray(), order.toByteArray());
          }
        }
        chunk.release();
      }
      return scan.evidence().counts().setAside();
    }
  }
}
