package dev.joist.core.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.core.source.KnownArchives;
import dev.joist.core.source.Selection;
import dev.joist.core.source.Syntax;
import dev.joist.core.storage.Output;
import dev.joist.core.storage.OutputFile;
import dev.joist.core.storage.PathInfo;
import dev.joist.core.storage.ScratchFile;
import dev.joist.core.storage.Storage;
import dev.joist.core.storage.StorageException;
import dev.joist.core.storage.StoragePath;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The tests that every {@link Storage} must pass. Each implementation has a subclass. */
public abstract class StorageContract {
  /**
   * 35 MB of random bytes: enough for more than two parts of a multipart upload, and for many
   * ranged reads.
   */
  protected static final byte[] LARGE = new byte[35_000_001];

  static {
    new Random(1).nextBytes(LARGE);
  }

  protected abstract Storage storage();

  /** Returns a name in a directory that is empty at the start of each test. */
  protected abstract String name(String relative);

  protected StoragePath path(String relative) throws IOException {
    return storage().path(name(relative));
  }

  protected StoragePath put(String relative, byte[] bytes) throws IOException {
    path(relative).replaceWith(new ByteArrayInputStream(bytes), /* isPrivate= */ false);
    return path(relative);
  }

  protected StoragePath put(String relative) throws IOException {
    return put(relative, relative.getBytes(UTF_8));
  }

  protected static byte[] read(InputStream in) throws IOException {
    try (in) {
      return in.readAllBytes();
    }
  }

  protected static void write(StoragePath path, boolean overwrite, byte[] bytes)
      throws IOException {
    try (Output output = path.create(overwrite);
        OutputFile file = output.file()) {
      file.stream().write(bytes);
      file.finish();
      output.commit();
    }
  }

  /**
   * Returns the files that an input name or glob selects, relative to the test's directory and
   * joined by "|".
   */
  protected String found(String input) throws IOException {
    return new Selection(
            List.of(finder -> finder.addGlob(name(input))),
            storage(),
            List.of(),
            List.of(),
            Syntax.STRICT)
        .findIn(storage(), Selection.Expected.SOME, KnownArchives.NONE).all().stream()
            .map(source -> source.name().substring(name("x").length() - 1))
            .collect(Collectors.joining("|"));
  }

  @Test
  void statTellsAFileFromADirectoryAndFromAMissingPath() throws IOException {
    put("in/a.json");
    assertEquals(
        List.of(true, 9L, true, true),
        List.of(
            path("in/a.json").stat().orElseThrow().isFile(),
            path("in/a.json").stat().orElseThrow().size(),
            path("in").stat().orElseThrow().isDirectory(),
            path("in/a").stat().isEmpty()));
    assertThrows(NoSuchFileException.class, () -> path("in/a").open(0));
  }

  @Test
  void aPathKnowsItsFileNameItsParentAndWhatItLiesWithin() throws IOException {
    StoragePath file = put("in/a b.json");
    assertEquals("a b.json", file.fileName());
    assertTrue(file.isSameFile(path("in/").resolve("a b.json")));
    assertTrue(file.isSameFile(storage().locate(file.location())));
    assertEquals(path("in").identity(), file.parent().identity());
    assertEquals(
        List.of(true, false), List.of(file.isWithin(path("in")), file.isWithin(path("i"))));
  }

  @Test
  void aListingHasOneLevelAndTheVersionsOfItsFiles() throws IOException {
    put("in/sub/b.json");
    put("in-old/c.json");
    PathInfo file = put("in/a.json").stat().orElseThrow();
    assertEquals(
        Set.of("a.json FILE " + file.version(), "sub DIRECTORY "),
        path("in").list().stream()
            .map(
                entry ->
                    entry.path().fileName()
                        + " "
                        + entry.type()
                        + " "
                        + (entry.isFile() ? entry.version() : ""))
            .collect(Collectors.toSet()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          in             ; in/a+b %20&<.json|in/a.json|in/d=1/b.json|in/d=1/e/c.json|in/d=2/b.json|in/x[1].json
          in/            ; in/a+b %20&<.json|in/a.json|in/d=1/b.json|in/d=1/e/c.json|in/d=2/b.json|in/x[1].json
          in/a*          ; in/a+b %20&<.json|in/a.json|in/a.txt
          in/*/b.json    ; in/d=1/b.json|in/d=2/b.json
          in/d=?/*/*     ; in/d=1/e/c.json
          in/**/e        ; in/d=1/e/c.json
          in/*=2/        ; in/d=2/b.json
          in/**/c.json   ; in/d=1/e/c.json
          in*/a.json     ; in-old/a.json|in/a.json
          in/{d=2,_t}/*  ; in/_t/a.json|in/d=2/b.json
          in/x[1].json   ; in/x[1].json
          """)
  void anInputIsADirectoryAGlobOrAnExactName(String input, String files) throws IOException {
    for (String file :
        List.of(
            "a.json",
            "a.txt",
            "a+b %20&<.json",
            "x[1].json",
            "_t/a.json",
            "d=1/b.json",
            "d=1/e/c.json",
            "d=2/b.json")) {
      put("in/" + file);
    }
    put("in-old/a.json");
    assertEquals(files, found(input));
  }

  @Test
  void aFileIsReadFromAnyOffset() throws IOException {
    StoragePath named = put("large", LARGE);
    for (StoragePath file : List.of(named, named.stat().orElseThrow().path())) {
      for (int offset : new int[] {0, 30_000_000, LARGE.length - 1, LARGE.length}) {
        assertArrayEquals(Arrays.copyOfRange(LARGE, offset, LARGE.length), read(file.open(offset)));
      }
      try (InputStream in = file.fetch(7, 9_000_007)) {
        assertArrayEquals(Arrays.copyOfRange(LARGE, 7, 9_000_007), in.readNBytes(9_000_000));
      }
    }
  }

  @Test
  void aFileCanBeEmpty() throws IOException {
    StoragePath file = put("empty", new byte[0]);
    assertEquals(0, read(file.open(0)).length);
    assertEquals(0, read(file.stat().orElseThrow().path().fetch(0, 0)).length);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 35_000_001})
  void anOutputAppearsOnlyWhenItIsCommitted(int size) throws IOException {
    for (boolean commit : List.of(false, true)) {
      try (Output output = path("out").create(false);
          OutputFile file = output.file();
          ScratchFile draft = file.draft()) {
        draft.write(LARGE, 0, size);
        file.finish(draft);
        assertEquals(Optional.empty(), path("out").stat());
        if (commit) {
          output.commit();
        }
      }
      assertEquals(commit ? 1 : 0, path("").list().size());
    }
    assertArrayEquals(Arrays.copyOf(LARGE, size), read(path("out").open(0)));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 35_000_001})
  void ofTwoWritersTheFirstToCommitWins(int size) throws IOException {
    try (Output output = path("out").create(false);
        OutputFile file = output.file()) {
      file.stream().write(LARGE, 0, size);
      file.finish();
      put("out");
      assertEquals(
          name("out") + " exists; replace it with Converter.Builder.overwrite(true)",
          assertThrows(StorageException.class, output::commit).getMessage());
    }
    assertEquals("out", new String(read(path("out").open(0)), UTF_8));
  }

  @Test
  void overwritingMakesANewVersion() throws IOException {
    PathInfo old = put("out").stat().orElseThrow();
    write(path("out"), true, LARGE);
    assertNotEquals(old.version(), path("out").stat().orElseThrow().version());
    assertArrayEquals(LARGE, read(path("out").open(0)));
  }

  @Test
  void aDirectoryOfFilesStaysOnlyIfItIsCommitted() throws IOException {
    for (boolean commit : List.of(false, true)) {
      assertEquals(List.of(), path("").list());
      try (Output output = path("out").create(false)) {
        output.makeDirectory();
        for (String name : List.of("k=a%2Fb/1.json", "k=c/2.json")) {
          try (OutputFile file = output.file(name)) {
            file.stream().write(1);
            file.finish();
          }
        }
        if (commit) {
          output.commit();
        }
      }
    }
    assertEquals("out/k=a%2Fb/1.json|out/k=c/2.json", found("out"));
  }

  @Test
  void aFinishedFileIsReadableAndDeletingItTwiceIsHarmless() throws IOException {
    try (OutputFile file = path("a/b").newFile()) {
      file.stream().write(7);
      file.finish();
    }
    assertArrayEquals(new byte[] {7}, read(path("a/b").open(0)));
    path("a/b").delete();
    path("a/b").delete();
    assertEquals(Optional.empty(), path("a/b").stat());
  }
}
