package dev.joist.packager;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WheelTest {
  private static final Release RELEASE =
      new Release("1.2.3", Instant.parse("2026-01-01T00:00:00Z"), Platform.of("Linux", "amd64"));

  @TempDir Path folder;
  @TempDir Path output;

  @BeforeEach
  void writeWheel() throws IOException {
    Files.writeString(
        Files.createDirectories(folder.resolve("runtime/bin")).resolve("java"),
        library("PC", "GLIBC_2.2.5 GLIBC_2.17"));
    Path lib = Files.createDirectory(folder.resolve("lib"));
    Files.writeString(lib.resolve("abc.txt"), "abc");
    try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(lib.resolve("a.jar")))) {
      jar.putNextEntry(new ZipEntry("amd64/a.so"));
      jar.write(library("PC", "GLIBC_2.25").getBytes(UTF_8));
      jar.putNextEntry(new ZipEntry("riscv64/a.so"));
      jar.write(library("RV", "GLIBC_2.36").getBytes(UTF_8));
    }
    Wheel.write(RELEASE, new Installation(folder), output);
  }

  @Test
  void theNameHasTheNewestGlibcThatALibraryForThisProcessorNeeds() throws IOException {
    assertEquals("joist_cli-1.2.3-py3-none-manylinux_2_25_x86_64.whl", wheel().name());
  }

  @Test
  void theRecordListsEveryFileWithItsHashAndSize() throws IOException {
    try (ZipFile zip = new ZipFile(wheel().source().toFile())) {
      ZipEntry record = zip.getEntry("joist_cli-1.2.3.dist-info/RECORD");
      List<String> lines =
          new String(zip.getInputStream(record).readAllBytes(), UTF_8).lines().toList();

      assertEquals(
          Collections.list(zip.entries()).stream().map(ZipEntry::getName).toList(),
          lines.stream().map(line -> line.substring(0, line.indexOf(','))).toList());
      assertTrue(
          lines.contains(
              "joist_cli/lib/abc.txt,sha256=ungWv48Bz-pBQUDeXa4iI7ADYaOWF3qctBD_YfIAFa0,3"));
    }
  }

  private PackedFile wheel() throws IOException {
    return PackedFile.allBelow(output).get(0);
  }

  /** Returns text that has a processor's code where the header of an ELF file has it. */
  private static String library(String machine, String versions) {
    return " ".repeat(18) + machine + versions;
  }
}
