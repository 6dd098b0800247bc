package dev.joist.packager;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes the JVM's archives of classes in advance. Other installations make them on their first run,
 * but in a container every run is the first.
 */
final class ClassArchives {
  /** The kinds of command for which {@code lib/start.sh} keeps an archive each. */
  private static final List<String> KINDS = List.of("main", "load");

  /** The archives work in a container whose working directory is at most this deep. */
  private static final int DEPTH = 32;

  private ClassArchives() {}

  /**
   * Returns the archives of an installation, named as they go in its {@code lib}.
   *
   * <p>Java 17 uses an archive only if the path by which its jars were named still leads to them.
   * So the warm-up runs deep below the image's root, and names the jars by a path that climbs up to
   * that root. In a container the same path leads to the same jars, because {@code /..} is {@code
   * /}.
   *
   * @param root the directory that holds the installation, and that becomes the image's root
   */
  static List<PackedFile> of(Installation installation, Path root)
      throws IOException, InterruptedException {
    // The warm-up runs in a directory of its own, one level below this one.
    Path deep = Files.createDirectories(root.resolve("d/".repeat(DEPTH - 1)));
    String jar = "../".repeat(DEPTH) + root.relativize(installation.lib().resolve("joist-cli.jar"));
    List<PackedFile> archives = new ArrayList<>();
    for (String kind : KINDS) {
      Path archive = deep.resolve(kind + ".jsa");
      Programs.run(
          "env",
          "JOIST_JAR=" + jar,
          "JOIST_LIB=" + installation.lib(),
          "JOIST_SAMPLES=" + installation.lib().resolve("samples"),
          "sh",
          "-c",
          ". \"$JOIST_LIB/warm-up.sh\"; warm_up \"$@\"",
          "sh",
          archive.toString(),
          kind);
      if (Files.size(archive) == 0) {
        throw new IOException("the warm-up of " + installation.folder() + " failed for " + kind);
      }
      archives.add(new PackedFile(kind + ".jsa", archive));
    }
    return archives;
  }
}
