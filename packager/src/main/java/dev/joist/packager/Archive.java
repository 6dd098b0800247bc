package dev.joist.packager;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Writes an installation as a {@code .tar.gz}. */
final class Archive {
  private Archive() {}

  static void write(Release release, Installation installation, Path directory) throws IOException {
    Path archive = directory.resolve(release.nameWithPlatform() + ".tar.gz");
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(
            new GZIPOutputStream(new BufferedOutputStream(Files.newOutputStream(archive))))) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      for (PackedFile file : installation.files()) {
        TarArchiveEntry entry = new TarArchiveEntry(release.folder() + "/" + file.name());
        entry.setSize(Files.size(file.source()));
        entry.setMode(file.permissions());
        entry.setModTime(FileTime.from(release.time()));
        tar.putArchiveEntry(entry);
        Files.copy(file.source(), tar);
        tar.closeArchiveEntry();
      }
    }
  }
}
