package dev.joist.core.chunk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.core.source.Source;
import dev.joist.core.source.Syntax;
import dev.joist.core.storage.BlockInputStream;
import dev.joist.core.storage.LocalStorage;
import dev.joist.core.storage.PathInfo;
import dev.joist.core.storage.StorageException;
import dev.joist.core.work.Workers;
import dev.joist.shaded.org.tukaani.xz.LZMA2Options;
import dev.joist.shaded.org.tukaani.xz.XZOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChunkReaderTest {
  private static final String RECORDS = "{\"a\":1}\n".repeat(10_000);

  @TempDir Path directory;

  /**
   * The cutter reads only the last lines of each chunk of a large file, but reads all of a source
   * in memory. Both ways must give the same chunks.
   */
  @ParameterizedTest
  @CsvSource({"1048576, '', false", "4096, '', true", "65536, \uFEFF, true"})
  void aLargeFileGivesTheSameChunksAsItsBytesInMemory(
      int chunkBytes, String mark, boolean irregular) throws IOException {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder(mark);
    List<String> oddities = List.of("\r\n", "\n\n", "\n  ", "\n{broken\n", "\n[1]\n", " ");
    while (text.length() < 18_000_000) {
      boolean odd = irregular && random.nextInt(50) == 0;
      text.append(
          "{\"é\":\""
              + "x".repeat(random.nextInt(odd && random.nextInt(9) == 0 ? 100_000 : 200))
              + "\"}");
      text.append(odd ? oddities.get(random.nextInt(oddities.size())) : "\n");
    }
    byte[] bytes = text.toString().getBytes(UTF_8);
    Path file = Files.write(directory.resolve("in.jsonl"), bytes);
    assertEquals(
        chunks(List.of(new Source.OfBytes("in.jsonl", bytes)), chunkBytes, 1),
        chunks(List.of(source(file)), chunkBytes, 2));
  }

  @Test
  void aFileThatChangesBeforeItsLastChunkIsReadFails() throws IOException {
    Path file = Files.writeString(directory.resolve("in.jsonl"), "{\"a\":1}\n".repeat(2_500_000));
    ChunkReader reader = reader(List.of(source(file)), 1 << 20, new Workers(1));
    reader.next();
    reader.next();
    Files.writeString(file, "{}\n", StandardOpenOption.APPEND);
    assertTrue(
        assertThrows(StorageException.class, reader::close)
            .getMessage()
            .contains("changed while it was being read"));
  }

  @Test
  void loadingAChunkOfATruncatedFileFailsAndNamesTheFile() throws IOException {
    Path file = Files.writeString(directory.resolve("in.jsonl"), "{\"a\":1}\n".repeat(2_500_000));
    ChunkReader reader = reader(List.of(source(file)), 1 << 20, new Workers(1));
    reader.next();
    Chunk unread = reader.next();
    Files.writeString(file, "");

    assertTrue(
        assertThrows(StorageException.class, unread::load)
            .getMessage()
            .startsWith(file + " changed while"));
    assertThrows(StorageException.class, reader::close);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 8})
  void theChunksOfManyFilesDoNotDependOnTheNumberOfWorkers(int threads) throws IOException {
    Random random = new Random(2);
    List<Source> files = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      String line =
          "{\"a\":\"" + "x".repeat(random.nextInt(random.nextInt(20) == 0 ? 20_000 : 50)) + "\"}\n";
      String text =
          line.repeat(random.nextInt(random.nextBoolean() || line.length() > 100 ? 4 : 2_000));
      files.add(random.nextBoolean() ? gzipped(i, text) : plain(i, text));
    }

    assertEquals(chunks(files, 4_096, 1), chunks(files, 4_096, threads));
  }

  @Test
  void smallFilesShareAChunk() throws IOException {
    assertEquals(
        1,
        chunks(List.of(plain(0, "{}\n"), gzipped(1, "{}\n"), plain(2, "{}\n")), 4_096, 2).size());
  }

  @Test
  void smallArraysShareAChunk() throws IOException {
    Source array = new Source.OfBytes("a.jsonl", "{}\n".getBytes(UTF_8));

    assertEquals(1, chunks(List.of(array, array, array), 4_096, 2).size());
  }

  @Test
  void aLaterGroupIsReadNoFurtherThanItsShareOfMemory() throws IOException {
    Observed file = new Observed(plain(0, RECORDS), () -> 0);
    SourceGroup group = new SourceGroup(List.of(file), 0, 1);
    Cutter cutter =
        new Cutter(
            group, settings(4_096), new EarlyDownloads(group.all()), new ChunkBuffers(4_096));

    try (GroupReader reader =
        new GroupReader(group, cutter, new Workers(1), /* chunksPerTask= */ 4)) {
      for (int turn = 0; turn < 5; turn++) {
        reader.readAhead(/* mostChunks= */ 6, DecoderRoom.UNLIMITED);
      }
    }

    assertEquals(6, Math.round(file.bytesRead / 4_096.0));
  }

  @ParameterizedTest
  @CsvSource({"1048576, 1", "4194304, 0"})
  void anXzFileUnderAnyNameIsReadAheadOnlyIfItsDictionaryFits(
      int dictionaryBytes, int expectedChunks) throws IOException {
    Path file = directory.resolve("unnamed");
    LZMA2Options options = new LZMA2Options(0);
    options.setDictSize(dictionaryBytes);
    try (OutputStream out = new XZOutputStream(Files.newOutputStream(file), options)) {
      out.write("{}\n".getBytes(UTF_8));
    }
    SourceGroup group = new SourceGroup(List.of(plain(0, "{}\n"), source(file)), 0, 2);
    Semaphore room = new Semaphore(2 << 20);

    try (Cutter cutter =
        new Cutter(
            group, settings(4_096), new EarlyDownloads(group.all()), new ChunkBuffers(4_096))) {
      Chunk ahead = cutter.nextAhead(text -> text.reserveDecoder(room));

      assertEquals(expectedChunks, ahead == null ? 0 : 1);
      assertEquals(6, (ahead == null ? cutter.next() : ahead).size());
    }
    assertEquals(2 << 20, room.availablePermits());
  }

  @Test
  @Timeout(60)
  void anInterruptEndsAReadThatIsStalled() throws IOException {
    Thread caller = Thread.currentThread();
    Source stalled =
        new Observed(
            plain(0, RECORDS),
            () -> {
              caller.interrupt();
              return new CountDownLatch(1).await(1, TimeUnit.HOURS);
            });

    assertThrows(CancellationException.class, () -> chunks(List.of(stalled), 4_096, 2));
    assertTrue(Thread.interrupted());
  }

  @Test
  @Timeout(60)
  void aFileThatOpensOnlyAfterAnInterruptIsClosed() throws IOException {
    Thread caller = Thread.currentThread();
    Observed slow =
        new Observed(
            plain(0, RECORDS),
            () -> {
              caller.interrupt();
              return assertThrows(InterruptedException.class, new CountDownLatch(1)::await);
            });

    assertThrows(CancellationException.class, () -> chunks(List.of(slow), 4_096, 2));

    assertTrue(Thread.interrupted());
    assertTrue(slow.wasOpened && slow.wasClosed);
  }

  @Test
  void aChunkThatHasGrownEndsSoonAfterItsLongRecord() throws IOException {
    Source file = plain(0, "{\"a\":\"" + "x".repeat(66_000) + "\"}\n" + RECORDS);

    try (ChunkReader reader = reader(List.of(file), 4_096, new Workers(1))) {
      assertEquals(17, Math.round(reader.next().size() / 4_096.0));
    }
  }

  @Test
  void workersReadSeveralFilesAtOnce() throws IOException {
    CyclicBarrier bothAreOpen = new CyclicBarrier(2);
    Set<Thread> readers = ConcurrentHashMap.newKeySet();
    Callable<Integer> meet =
        () -> {
          readers.add(Thread.currentThread());
          return bothAreOpen.await(1, TimeUnit.MINUTES);
        };

    chunks(
        List.of(new Observed(plain(0, RECORDS), meet), new Observed(plain(1, RECORDS), meet)),
        4_096,
        2);

    assertEquals(2, readers.size());
    assertFalse(readers.contains(Thread.currentThread()));
  }

  @Test
  void aCallersStreamIsReadByTheCallingThreadAlone() throws IOException {
    Set<Thread> readers = ConcurrentHashMap.newKeySet();
    InputStream stream =
        new ByteArrayInputStream(RECORDS.getBytes(UTF_8)) {
          @Override
          public synchronized int read(byte[] into, int at, int length) {
            readers.add(Thread.currentThread());
            return super.read(into, at, length);
          }
        };

    chunks(
        List.of(plain(0, RECORDS), new Source.OfStream("-", stream), plain(1, RECORDS)), 4_096, 4);

    assertEquals(Set.of(Thread.currentThread()), readers);
  }

  @Test
  void aLaterFileThatFailsFirstDoesNotHideAnEarlierFailure() throws IOException {
    CountDownLatch laterHasFailed = new CountDownLatch(1);
    Source earlier =
        new Observed(
            plain(0, RECORDS),
            () -> {
              laterHasFailed.await();
              throw new IOException("earlier");
            });
    Source later =
        new Observed(
            plain(1, RECORDS),
            () -> {
              laterHasFailed.countDown();
              throw new IOException("later");
            });

    StorageException failure =
        assertThrows(StorageException.class, () -> chunks(List.of(earlier, later), 4_096, 2));

    assertTrue(failure.getMessage().contains(earlier.name()), failure.getMessage());
  }

  @Test
  void onlyAFewFilesAreOpenedAheadAndAnEarlyCloseClosesThem() throws IOException {
    List<Observed> files = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      files.add(new Observed(plain(i, RECORDS), () -> 0));
    }

    try (Workers workers = new Workers(2);
        ChunkReader reader = reader(List.copyOf(files), 4_096, workers)) {
      reader.next();
    }

    assertEquals(5, files.stream().filter(file -> file.wasOpened).count());
    assertTrue(files.stream().allMatch(file -> file.wasOpened == file.wasClosed));
  }

  @Test
  void aLongRecordIsNotReadBeforeItsTurn() throws IOException {
    Observed later = new Observed(plain(1, "{\"a\":\"" + "x".repeat(1_000_000) + "\"}\n"), () -> 0);

    try (Workers workers = new Workers(2);
        ChunkReader reader = reader(List.of(plain(0, RECORDS), later), 4_096, workers)) {
      reader.next();
    }

    assertEquals(4_096, later.bytesRead);
  }

  @Test
  void anAbandonedFileGivesWayToTheNext() throws IOException {
    try (Workers workers = new Workers(2);
        ChunkReader reader =
            reader(List.of(plain(0, RECORDS), plain(1, RECORDS)), 4_096, workers)) {
      reader.next();
      reader.abandon(0);

      Piece next = reader.next().pieces().get(0);

      assertEquals(List.of(1, 0), List.of(next.file(), next.start()));
    }
  }

  /** A file that runs some code when it is opened, and notes what is done with it. */
  private static final class Observed implements Source {
    private final Source file;
    private final Callable<?> onOpening;
    volatile boolean wasOpened;
    volatile boolean wasClosed;
    long bytesRead;

    Observed(Source file, Callable<?> onOpening) {
      this.file = file;
      this.onOpening = onOpening;
    }

    @Override
    public String name() {
      return file.name();
    }

    @Override
    public long size() {
      return file.size();
    }

    @Override
    public Optional<PathInfo> file() {
      return file.file();
    }

    @Override
    public boolean isIndependent() {
      return true;
    }

    @Override
    public InputStream open() throws IOException {
      try {
        onOpening.call();
      } catch (Exception e) {
        throw new IOException(e);
      }
      wasOpened = true;
      InputStream in = file.open();
      return new BlockInputStream() {
        @Override
        public int read(byte[] into, int at, int length) throws IOException {
          int count = in.read(into, at, length);
          bytesRead += Math.max(count, 0);
          return count;
        }

        @Override
        public void close() throws IOException {
          wasClosed = true;
          in.close();
        }
      };
    }
  }

  private Source plain(int number, String text) throws IOException {
    return source(Files.writeString(directory.resolve(number + ".jsonl"), text));
  }

  private Source gzipped(int number, String text) throws IOException {
    Path file = directory.resolve(number + ".jsonl.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(text.getBytes(UTF_8));
    }
    return source(file);
  }

  private static ChunkReader reader(List<Source> sources, int chunkBytes, Workers workers) {
    return new ChunkReader(sources, settings(chunkBytes), workers);
  }

  private static Cutter.Settings settings(int chunkBytes) {
    return new Cutter.Settings(
        Syntax.STRICT, chunkBytes, /* scan= */ true, /* countsLines= */ false);
  }

  private static Source source(Path file) throws IOException {
    return new Source.OfFile(LocalStorage.HERE.path(file).stat().orElseThrow(), "");
  }

  /**
   * Returns a description of each chunk of the source. All chunks are cut, and the file is closed,
   * before any chunk is loaded.
   */
  private static List<String> chunks(List<Source> sources, int chunkBytes, int threads)
      throws IOException {
    List<Chunk> chunks = new ArrayList<>();
    try (Workers workers = new Workers(threads);
        ChunkReader reader = reader(sources, chunkBytes, workers)) {
      for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
        chunks.add(chunk);
      }
    }

    for (Chunk chunk : chunks) {
      chunk.load();
    }
    return chunks.stream()
        .map(
            chunk ->
                chunk.size()
                    + " "
                    + chunk.checksum()
                    + chunk.pieces().stream()
                        .map(
                            piece ->
                                List.of(
                                    piece.file(),
                                    piece.limit(),
                                    piece.column(),
                                    piece.framing().indent,
                                    piece.ending()))
                        .toList())
        .toList();
  }
}
