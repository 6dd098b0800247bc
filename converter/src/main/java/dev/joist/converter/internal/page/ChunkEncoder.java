package dev.joist.converter.internal.page;

import dev.joist.converter.Codec;
import dev.joist.converter.internal.column.Batch;
import dev.joist.converter.internal.column.Column;
import dev.joist.converter.internal.column.FieldBuffer;
import dev.joist.converter.internal.column.Ints;
import dev.joist.converter.internal.column.LevelBuilder;
import dev.joist.converter.internal.column.Levels;
import dev.joist.converter.internal.column.Physical;
import dev.joist.inference.spi.tape.ByteSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;

/** Encodes column chunks, one after another, with the same working memory. */
public final class ChunkEncoder {
  /** A page ends with the batch that takes its values and levels past this. */
  private static final int PAGE_BYTES = 1 << 20;

  private final PageWriter pages;
  private final LevelBuilder levelBuilder = new LevelBuilder();
  private final Levels levels = new Levels();
  private final Dictionary dictionary = new Dictionary();
  private final Ints ids = new Ints();
  private final ByteSink booleans = new ByteSink();

  private boolean dictionaryPays;

  // How much of the dictionary the finished pages use. A page that gave it up may have added more.
  private int usedEntries;
  private int usedBytes;

  /**
   * Creates an encoder whose output takes its memory from {@code spareBlocks}, and returns it
   * there.
   */
  public ChunkEncoder(Codec codec, Queue<byte[]> spareBlocks) {
    pages = new PageWriter(codec, spareBlocks);
  }

  /** Encodes one column of some batches; empty if one of them holds it in another form. */
  public Optional<EncodedChunk> encode(Column column, List<Batch> batches) throws IOException {
    List<FieldBuffer> buffers = new ArrayList<>();
    long values = 0;
    for (Batch batch : batches) {
      FieldBuffer buffer = batch.valuesOf(column);
      if (buffer == null) {
        return Optional.empty();
      }
      buffers.add(buffer);
      values += buffer.count();
    }
    Extremes extremes = new Extremes(column.physical());
    dictionary.reset(column.physical(), values);
    dictionaryPays = column.physical() != Physical.BOOLEAN && values > 0;
    usedEntries = 0;
    for (int from = 0, to = 0; from < batches.size(); from = to) {
      levels.resize(0);
      for (long bytes = 0; to < batches.size() && bytes + levels.size() < PAGE_BYTES; to++) {
        levelBuilder.append(batches.get(to), column, levels);
        bytes += buffers.get(to).values().size();
      }
      if (levels.size() > 0) {
        writePage(column, buffers.subList(from, to), extremes);
      }
    }
    if (usedEntries > 0) {
      dictionary.entries().resize(usedBytes);
      extremes.add(dictionary.entries().array(), usedBytes);
      pages.addDictionaryPage(dictionary.entries(), usedEntries);
    }
    return Optional.of(pages.finish(extremes, values));
  }

  /** Encodes a column that has no values, from the levels of each of its pages. */
  public EncodedChunk encodeNulls(Column column, LevelSource source) throws IOException {
    while (source.nextPage(levels)) {
      pages.startDataPage(column, levels);
      pages.endDataPage(levels, /* dictionaryIds= */ false);
    }
    return pages.finish(new Extremes(column.physical()), 0);
  }

  /** Gives levels, a page at a time. */
  public interface LevelSource {
    /** Replaces the levels with those of the next page; returns false if there is none. */
    boolean nextPage(Levels levels) throws IOException;
  }

  private void writePage(Column column, List<FieldBuffer> buffers, Extremes extremes)
      throws IOException {
    ByteSink page = pages.startDataPage(column, levels);
    ids.resize(0);
    for (FieldBuffer buffer : buffers) {
      dictionaryPays = dictionaryPays && dictionary.encode(buffer, ids);
    }
    // A page of nulls before the first value must not promise a dictionary that may never come.
    boolean dictionaryIds = dictionaryPays && dictionary.size() > 0;
    if (dictionaryIds) {
      usedEntries = dictionary.size();
      usedBytes = dictionary.entries().size();
      Runs.writeIds(ids, usedEntries - 1, page);
    } else if (column.physical() == Physical.BOOLEAN) {
      booleans.resize(0);
      writePlain(buffers, extremes, booleans);
      Runs.writeBits(booleans.array(), booleans.size(), page);
    } else {
      writePlain(buffers, extremes, page);
    }
    pages.endDataPage(levels, dictionaryIds);
  }

  private static void writePlain(List<FieldBuffer> buffers, Extremes extremes, ByteSink out) {
    for (FieldBuffer buffer : buffers) {
      ByteSink values = buffer.values();
      out.write(values.array(), 0, values.size());
      extremes.add(values.array(), values.size());
    }
  }
}
