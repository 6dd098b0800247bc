package dev.joist.packager;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/**
 * A file on its way into a package. A link goes in as a copy of its target, because a wheel cannot
 * hold links.
 *
 * @param name its path in the package, with forward slashes
 */
record PackedFile(String name, Path source) {
  /** Returns the files at any depth of a directory, sorted by their names within it. */
  static List<PackedFile> allBelow(Path directory) throws IOException {
    try (Stream<Path> paths = Files.walk(directory)) {
      return paths
          .filter(Files::isRegularFile)
          .map(
              file ->
                  new PackedFile(
                      FilenameUtils.separatorsToUnix(directory.relativize(file).toString()), file))
          .sorted(Comparator.comparing(PackedFile::name))
          .toList();
    }
  }

  /** Returns permissions that let every user run Joist, whatever the umask of the build was. */
  int permissions() {
    return Files.isExecutable(source) ? 0755 : 0644;
  }
}
