package dev.joist.inference;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.core.source.Source;
import dev.joist.core.storage.LocalStorage;
import dev.joist.core.storage.StorageException;
import dev.joist.inference.scan.Feed;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputTest {
  @TempDir Path directory;

  @BeforeEach
  void writeFiles() throws IOException {
    for (String name :
        List.of(
            "d/b.JSON",
            "d/a.jsonl.gz",
            "d/sub/c.ndjson",
            "d/notes.txt",
            "d/_SUCCESS",
            "d/.hidden/e.json",
            "x[1].json")) {
      Files.createDirectories(directory.resolve(name).getParent());
      Files.writeString(directory.resolve(name), "{\"v\":1}");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          d                    | d/a.jsonl.gz d/b.JSON d/sub/c.ndjson
          d/b.JSON d ./d/b.JSON| d/b.JSON d/a.jsonl.gz d/sub/c.ndjson
          d/*.{txt,JSON}       | d/b.JSON d/notes.txt
          **/*.*json           | d/sub/c.ndjson x[1].json
          d/s*                 | d/sub/c.ndjson
          d/*                  | d/a.jsonl.gz d/b.JSON d/notes.txt d/sub/c.ndjson
          d/_*                 | d/_SUCCESS
          */.hid*/*            | d/.hidden/e.json
          x[1].json            | x[1].json
          """)
  void argumentsGiveTheirFilesInOrderAndOnce(String arguments, String expected) {
    Input.Builder input = input();
    List.of(arguments.split(" ", -1)).forEach(input::glob);
    assertEquals(expected, names(input));
  }

  @Test
  void anIncludeGlobReplacesTheDefaultFileFilter() {
    assertEquals("d/notes.txt", names(input().glob("d").include("*.txt")));
    assertEquals("d/_SUCCESS", names(input().glob("d").include("_*")));
  }

  @Test
  void filesPassedOverAreCounted() {
    assertTrue(
        Inference.infer(input().glob("d").build())
            .notes()
            .get(0)
            .startsWith("3 other files passed over"));
  }

  @Test
  void aSymbolicLinkLoopAddsNoFiles() throws IOException {
    Files.createSymbolicLink(directory.resolve("d/sub/loop"), directory.resolve("d"));
    assertEquals("d/a.jsonl.gz d/b.JSON d/sub/c.ndjson", names(input().glob("d")));
  }

  @Test
  void anArgumentThatMatchesNoFileIsAnError() {
    assertEquals(
        "cannot read gone.json: no such file or directory", failure(input().glob("gone.json")));
    assertEquals("no file to read in d/*.xml", failure(input().glob("d/*.xml")));
    assertTrue(
        failure(input().glob("d").include("*.xml"))
            .contains("6 files passed over, which Input.Builder.include(GLOB)"));
  }

  @ParameterizedTest
  @CsvSource({
    "d, d/bad.jsonl, true",
    "d, d/sub/bad.json, true",
    "d/*, d/bad.txt, true",
    "d, d/_bad.jsonl, false",
    "d/*, d/_bad.jsonl, false",
    "d, d/bad.txt, false",
    "d, bad.jsonl, false"
  })
  void rejectsMayNotGoWhereARerunReadsThem(String argument, String rejects, boolean refused) {
    Executable check =
        () ->
            Feed.of(input().glob(argument).build())
                .sources()
                .checkNotRead(LocalStorage.HERE.path(directory.resolve(rejects)));
    if (refused) {
      assertThrows(StorageException.class, check);
    } else {
      Assertions.assertDoesNotThrow(check);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{}", "{\"v\":1}{\"v\":2}"})
  void aFileThatChangesAheadOfTheReaderStopsTheRun(String contents) {
    InputStream writer =
        new ByteArrayInputStream(new byte[0]) {
          @Override
          public synchronized int read(byte[] into, int at, int length) {
            Assertions.assertDoesNotThrow(
                () -> Files.writeString(directory.resolve("d/b.JSON"), contents));
            return -1;
          }
        };
    Input input = input().stream("first", writer).glob("d/b.JSON").build();
    assertEquals(
        "d/b.JSON changed while it was being read; run again when it is complete",
        assertThrows(JoistException.class, () -> Inference.infer(input)).getMessage());
  }

  private Input.Builder input() {
    return Input.builder().relativeTo(directory);
  }

  private static String names(Input.Builder input) {
    return Feed.of(input.build()).sources().all().stream().map(Source::name).collect(joining(" "));
  }

  private static String failure(Input.Builder input) {
    return assertThrows(JoistException.class, () -> names(input)).getMessage();
  }
}
