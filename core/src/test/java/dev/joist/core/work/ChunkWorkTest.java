package dev.joist.core.work;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChunkWorkTest {
  private final List<Integer> stored = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 8})
  void resultsAreStoredInOrderWhicheverTaskEndsFirst(int threads) throws IOException {
    Random random = new Random(1);
    try (Workers workers = new Workers(threads);
        ChunkWork work = new ChunkWork(workers)) {
      for (int next = 0; next < 20_000; next++) {
        int number = next;
        boolean yields = random.nextBoolean();
        work.add(
            () -> {
              if (yields) {
                LockSupport.parkNanos(1);
              }
              return number;
            },
            stored::add);
        if (random.nextBoolean()) {
          work.endChunk();
        }
      }
      work.finish();
    }

    assertEquals(IntStream.range(0, 20_000).boxed().toList(), stored);
  }

  @Test
  void aStoreThatFailsIsReportedAndNothingLaterIsStored() {
    IOException failure =
        assertThrows(
            IOException.class,
            () -> {
              try (Workers workers = new Workers(4);
                  ChunkWork work = new ChunkWork(workers)) {
                for (int next = 0; next < 100; next++) {
                  int number = next;
                  work.add(() -> number, this::storeUnlessThree);
                  work.endChunk();
                }
                work.finish();
              }
            });

    assertEquals("the disk is full", failure.getMessage());
    assertEquals(List.of(0, 1, 2), stored);
  }

  @Test
  void workThatEndsAfterClosingIsNotStored() throws IOException {
    CountDownLatch isClosed = new CountDownLatch(1);
    try (Workers workers = new Workers(2)) {
      ChunkWork work = new ChunkWork(workers);
      work.add(
          () -> {
            isClosed.await();
            return 1;
          },
          stored::add);
      work.endChunk();
      work.close();
      isClosed.countDown();
      work.finish();
    }

    assertEquals(List.of(), stored);
  }

  private void storeUnlessThree(int number) throws IOException {
    if (number == 3) {
      throw new IOException("the disk is full");
    }
    stored.add(number);
  }
}
