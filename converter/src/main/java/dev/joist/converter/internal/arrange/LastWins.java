package dev.joist.converter.internal.arrange;

import dev.joist.converter.spi.KeyBytes;
import dev.joist.inference.FieldPath;
import dev.joist.inference.Type;
import dev.joist.inference.spi.tape.ByteSink;
import dev.joist.inference.spi.tape.Bytes;
import dev.joist.inference.spi.tape.Records;
import dev.joist.inference.spi.tape.Tape;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Finds the rows whose key comes again later. The keys are dealt into buckets by a hash, and then
 * compared whole, one bucket at a time.
 */
public final class LastWins implements AutoCloseable {
  private static final int BUCKETS = 1 << 10;

  private final long seed = ThreadLocalRandom.current().nextLong();
  private final KeyBytes keys;
  private final Buckets<Integer> buckets;

  /** The row's number, the key's length, and the key. */
  private final ByteSink entry = new ByteSink();

  private long rows;

  public LastWins(List<FieldPath> fields, Type.Struct schema, Path neighbour) {
    keys = new KeyBytes(fields, schema);
    buckets = new Buckets<>(neighbour);
  }

  /** Adds the next rows of the input. */
  public void add(Tape tape, List<Records> runs) {
    int keyAt = Long.BYTES + Integer.BYTES;
    for (Records run : runs) {
      for (int record = 0; record < run.count(); record++) {
        entry.resize(0);
        entry.writeWord(Long.reverseBytes(rows++));
        entry.writeInt32(0);
        keys.write(tape, run.token(record), entry);
        int length = entry.size() - keyAt;
        Bytes.putInt32(entry.array(), Long.BYTES, Integer.reverseBytes(length));
        buckets.append(Bytes.hash(entry.array(), keyAt, length, seed) & (BUCKETS - 1), entry);
      }
    }
  }

  public RowSet superseded() throws IOException {
    RowSet superseded = new RowSet();
    for (int bucket : buckets.keys()) {
      Map<ByteBuffer, Long> lastRows = new HashMap<>();
      DataInputStream in = new DataInputStream(new BufferedInputStream(buckets.read(bucket)));
      for (long left = buckets.size(bucket); left > 0; ) {
        long row = in.readLong();
        byte[] key = in.readNBytes(in.readInt());
        Long earlier = lastRows.put(ByteBuffer.wrap(key), row);
        if (earlier != null) {
          superseded.add(earlier);
        }
        left -= Long.BYTES + Integer.BYTES + key.length;
      }
    }
    return superseded;
  }

  @Override
  public void close() {
    buckets.close();
  }
}
