package dev.joist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.inference.testing.Archives;
import dev.joist.inference.testing.Samples;
import dev.joist.shaded.org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import dev.joist.shaded.org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchiveTest {
  private static final String[] MEMBERS = {
    "./sub/b.json",
    "{\"i\":3}",
    "README.txt",
    "hello",
    "a.jsonl",
    "{\"i\":2}\n",
    "__MACOSX/._a.jsonl",
    "\0\5",
    "../up.json",
    "{\"i\":1}",
    "x".repeat(120) + ".json",
    "{\"i\":4.5}"
  };
  private static final String ALL = "{'i':1}{'i':2}{'i':3}{'i':4.5}";

  private Shell shell;

  @BeforeEach
  void start(@TempDir Path directory) {
    shell = new Shell(directory);
  }

  @ParameterizedTest
  @ValueSource(strings = {"in.zip", "in.tar", "in.tar.gz", "in.TGZ"})
  void anArchiveIsReadAsADirectoryInSortedOrder(String name) throws IOException {
    shell.write("d/" + name, archive(name));

    assertEquals(ALL, shell.records("d/" + name));
    assertEquals(ALL, shell.records("d --include 'in.*'"));
    assertEquals("{'i':3}", shell.records("d/" + name + " --include b.json"));
    assertTrue(shell.run("validate d").err().contains("1 file passed over"));
    String report = shell.run("validate d/" + name + " --type i=boolean").out();
    assertTrue(
        report.contains(name + "!sub/b.json:1:6") && report.contains("2 other files passed over"),
        report);
    assertFalse(shell.has("up.json"));
  }

  @Test
  void aConversionWithASecondPassReadsTheArchiveAgain() throws IOException, SQLException {
    shell.write(
        "in.tar.gz",
        Archives.gzip(
            Archives.tar(
                "b.json",
                "{\"k\":1,\"n\":0.5}",
                "a.json",
                Samples.numbered(100_000, "{\"k\":#,\"n\":1}"))));
    assertEquals(0, shell.run("convert in.tar.gz -o out.parquet --primary-key k").status());
    assertEquals("100000 99999.5", shell.query("SELECT count(*), sum(n) FROM t"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"in.zip", "in.tar.gz"})
  void aDamagedArchiveNeverLosesARecordSilently(String name) throws IOException {
    byte[] whole = archive(name);
    for (int at = 0; at < whole.length; at++) {
      byte[] flipped = whole.clone();
      flipped[at] ^= (byte) (1 << at % Byte.SIZE);
      for (byte[] damaged : List.of(Arrays.copyOf(whole, at), flipped)) {
        shell.write(name, damaged);
        String read = shell.records(name);
        assertTrue(read.equals(ALL) || read.contains("error[malformed]"), at + ": " + read);
      }
    }
  }

  @Test
  void aTarThatIsCutOrZeroedAtAHeaderIsDamaged() throws IOException {
    byte[] whole = Archives.tar("a.json", "{\"i\":1}", "b.json", "{\"i\":2}");
    byte[] zeroed = whole.clone();
    Arrays.fill(zeroed, 1_024, 1_536, (byte) 0);
    byte[] renamed = whole.clone();
    renamed[1_029] = 'x';
    for (byte[] damaged :
        List.of(
            Arrays.copyOf(whole, 1_024),
            Arrays.copyOf(whole, 1_100),
            Arrays.copyOf(whole, 1_540),
            zeroed,
            renamed)) {
      shell.write("in.tar", damaged);
      Shell.Run run = shell.run("validate in.tar --rejects bad.jsonl --max-rejects 100%");
      assertTrue(
          run.status() == 1
              && run.out().contains("the tar archive is damaged")
              && run.out().contains("in 1 record"),
          run.out());
    }
  }

  @Test
  void anArchiveWithTheWrongExtensionIsReportedWithTheRightExtension() throws IOException {
    shell.write("a.json", Archives.zip(MEMBERS));
    shell.write("b.gz", Archives.gzip(Archives.tar(MEMBERS)));
    assertTrue(shell.records("a.json").contains("name ends in .zip"));
    assertTrue(shell.records("b.gz").contains("name ends in .tar"));
  }

  @Test
  void joinedZipArchivesAreDamaged() throws IOException {
    ByteArrayOutputStream both = new ByteArrayOutputStream();
    both.write(Archives.zip("a.json", "{\"i\":1}"));
    both.write(Archives.zip("b.json", "{\"i\":2}"));
    shell.write("in.zip", both.toByteArray());
    assertTrue(shell.records("in.zip").contains("as when archives are joined"));
  }

  @Test
  void aHardLinkInATarIsAFile() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.write(Archives.tar("d=2/a.json", "{\"i\":1}"), 0, 1_024);
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes)) {
      for (String name : List.of("d=1/a.json", "d=3/a.json")) {
        TarArchiveEntry link = new TarArchiveEntry(name, TarArchiveEntry.LF_LINK);
        link.setLinkName("d=2/a.json");
        tar.putArchiveEntry(link);
        tar.closeArchiveEntry();
      }
    }
    shell.write("in.tar", bytes.toByteArray());
    assertEquals(
        "{'i':1,'d':'1'}{'i':1,'d':'2'}{'i':1,'d':'3'}", shell.records("in.tar --path-fields"));
  }

  @Test
  void anInputArchiveIsNeverOverwritten() throws IOException {
    shell.write("in.zip", Archives.zip(MEMBERS));
    assertTrue(
        shell.run("convert in.zip -o in.zip --overwrite").err().contains("is also an input"));
  }

  @Test
  void twoLayersOfCompressionAreUndoneAndNoMore() throws IOException {
    byte[] twice = Archives.gzip(Archives.gzip("{\"i\":1}".getBytes(UTF_8)));
    shell.write("d/a.json.gz.gz", twice);
    shell.write("b.json.gz", Archives.gzip(twice));
    assertEquals("{'i':1}", shell.records("d"));
    assertTrue(shell.records("b.json.gz").contains("compressed three times"));
  }

  private static byte[] archive(String name) throws IOException {
    return name.endsWith(".zip")
        ? Archives.zip(MEMBERS)
        : name.endsWith(".tar") ? Archives.tar(MEMBERS) : Archives.gzip(Archives.tar(MEMBERS));
  }
}
