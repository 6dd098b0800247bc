package dev.joist.packager;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.apache.commons.io.FileUtils;

/** Fills {@code cli/target/dist} with the packages for this machine's platform. */
public final class Packager {
  private Packager() {}

  /** Takes the path of {@code cli/target}, Joist's version, and the time to give to every file. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path target = Path.of(arguments[0]).toRealPath();
    Release release = new Release(arguments[1], Instant.parse(arguments[2]), Platform.current());
    Path output = emptied(target.resolve("dist"));
    Path scratch = emptied(target.resolve("dist-scratch"));

    Installation installation =
        Installation.assemble(
            release,
            target.resolve(release.folder() + ".zip"),
            target.resolve("notices"),
            scratch.resolve(ContainerImage.FOLDER));
    Archive.write(release, installation, output);
    Wheel.write(release, installation, output);
    if (release.platform().system() == Platform.OperatingSystem.LINUX) {
      ContainerImage.write(release, installation, scratch, output);
    }
    FileUtils.deleteDirectory(scratch.toFile());
  }

  private static Path emptied(Path directory) throws IOException {
    FileUtils.deleteDirectory(directory.toFile());
    return Files.createDirectories(directory);
  }
}
