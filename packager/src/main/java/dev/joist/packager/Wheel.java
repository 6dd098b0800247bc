package dev.joist.packager;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.io.IOUtils;

/**
 * Writes an installation as the Python distribution {@code joist-cli}, in the <a
 * href="https://packaging.python.org/specifications/binary-distribution-format/">wheel format</a>.
 * The installation is the data of one Python package, whose only code starts the command.
 */
final class Wheel {
  private static final String PACKAGE = "joist_cli";

  private static final String METADATA =
      """
      Metadata-Version: 2.1
      Name: joist-cli
      Version: %s
      Summary: Checks every record of your JSON, and loads it into Parquet or Iceberg.
      Requires-Python: >=3.8
      """;

  private static final String WHEEL =
      """
      Wheel-Version: 1.0
      Generator: joist-packager
      Root-Is-Purelib: false
      Tag: %s
      """;

  private static final String ENTRY_POINTS =
      """
      [console_scripts]
      joist = joist_cli:main
      """;

  private final Release release;
  private final ZipArchiveOutputStream zip;

  /** The lines of the file RECORD, from which an installer verifies and later removes the files. */
  private final StringBuilder record = new StringBuilder();

  private Wheel(Release release, ZipArchiveOutputStream zip) {
    this.release = release;
    this.zip = zip;
  }

  static void write(Release release, Installation installation, Path directory) throws IOException {
    String name = PACKAGE + "-" + release.version();
    String tag = "py3-none-" + release.platform().wheelTag(Glibc.versionNeededBy(installation));
    try (ZipArchiveOutputStream zip =
        new ZipArchiveOutputStream(directory.resolve(name + "-" + tag + ".whl"))) {
      Wheel wheel = new Wheel(release, zip);
      wheel.addText(
          PACKAGE + "/__init__.py",
          IOUtils.resourceToString("/dev/joist/packager/joist_cli.py", UTF_8));
      for (PackedFile file : installation.files()) {
        wheel.add(
            PACKAGE + "/" + file.name(), Files.readAllBytes(file.source()), file.permissions());
      }
      String info = name + ".dist-info/";
      wheel.addText(info + "METADATA", METADATA.formatted(release.version()));
      wheel.addText(info + "WHEEL", WHEEL.formatted(tag));
      wheel.addText(info + "entry_points.txt", ENTRY_POINTS);
      wheel.addText(info + "RECORD", wheel.record + info + "RECORD,,\n");
    }
  }

  private void addText(String name, String text) throws IOException {
    add(name, text.getBytes(UTF_8), 0644);
  }

  private void add(String name, byte[] bytes, int permissions) throws IOException {
    ZipArchiveEntry entry = new ZipArchiveEntry(name);
    // pip makes a file executable only if its mode also says that it is a regular file.
    entry.setUnixMode(UnixStat.FILE_FLAG | permissions);
    entry.setTime(release.time().toEpochMilli());
    entry.setSize(bytes.length);
    zip.putArchiveEntry(entry);
    zip.write(bytes);
    zip.closeArchiveEntry();
    String hash = Base64.getUrlEncoder().withoutPadding().encodeToString(DigestUtils.sha256(bytes));
    record.append(name + ",sha256=" + hash + "," + bytes.length + "\n");
  }
}
