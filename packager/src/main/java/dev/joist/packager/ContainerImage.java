package dev.joist.packager;

import com.google.cloud.tools.jib.api.CacheDirectoryCreationException;
import com.google.cloud.tools.jib.api.Containerizer;
import com.google.cloud.tools.jib.api.InvalidImageReferenceException;
import com.google.cloud.tools.jib.api.Jib;
import com.google.cloud.tools.jib.api.RegistryException;
import com.google.cloud.tools.jib.api.TarImage;
import com.google.cloud.tools.jib.api.buildplan.AbsoluteUnixPath;
import com.google.cloud.tools.jib.api.buildplan.FileEntriesLayer;
import com.google.cloud.tools.jib.api.buildplan.FilePermissions;
import com.google.cloud.tools.jib.api.buildplan.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;

/** Writes an installation as a container image, in the form that {@code docker load} reads. */
final class ContainerImage {
  /** Where the image has the installation. */
  static final String FOLDER = "opt/joist";

  private static final String WORKING_DIRECTORY = "/data";
  private static final String HOME = "/home/joist";

  /** The user and the group are numbers, so that Kubernetes can tell that they are not root. */
  private static final String USER = "65532:65532";

  private ContainerImage() {}

  /** The installation must be at {@link #FOLDER} in the scratch directory. */
  static void write(Release release, Installation installation, Path scratch, Path directory)
      throws IOException, InterruptedException {
    Path image = directory.resolve(release.nameWithPlatform() + "-image.tar");
    String folder = "/" + FOLDER + "/";
    try {
      Jib.fromScratch()
          .setPlatforms(Set.of(new Platform(release.platform().imageArchitecture(), "linux")))
          .setCreationTime(release.time())
          .addFileEntriesLayer(layer(release, "", SystemFiles.neededBy(installation)))
          .addFileEntriesLayer(userLayer(release, scratch))
          .addFileEntriesLayer(layer(release, folder, installation.files()))
          .addFileEntriesLayer(
              layer(release, folder + "lib/", ClassArchives.of(installation, scratch)))
          .setUser(USER)
          .addEnvironmentVariable("HOME", HOME)
          .addEnvironmentVariable("PATH", folder + "bin:/bin")
          .setWorkingDirectory(AbsoluteUnixPath.get(WORKING_DIRECTORY))
          .setEntrypoint(folder + "bin/joist")
          .containerize(
              Containerizer.to(TarImage.at(image).named("joist:" + release.version()))
                  .setOfflineMode(true)
                  .setBaseImageLayersCache(scratch.resolve("layers"))
                  .setApplicationLayersCache(scratch.resolve("layers")));
    } catch (CacheDirectoryCreationException
        | ExecutionException
        | InvalidImageReferenceException
        | RegistryException e) {
      throw new IOException("cannot write " + image, e);
    }
  }

  /**
   * The files keep the release's time, because an archive of classes checks the time of each jar.
   */
  private static FileEntriesLayer layer(Release release, String prefix, List<PackedFile> files) {
    FileEntriesLayer.Builder layer = FileEntriesLayer.builder();
    for (PackedFile file : files) {
      layer.addEntry(
          file.source(),
          AbsoluteUnixPath.get(prefix + file.name()),
          FilePermissions.fromOctalString(Integer.toOctalString(file.permissions())),
          release.time());
    }
    return layer.build();
  }

  /** Has the user's name, and the directories in which any user can write, for {@code --user}. */
  private static FileEntriesLayer userLayer(Release release, Path scratch) throws IOException {
    Path passwd =
        Files.writeString(
            scratch.resolve("passwd"), "joist:x:" + USER + "::" + HOME + ":/bin/sh\n");
    Path empty = Files.createDirectory(scratch.resolve("empty"));
    FileEntriesLayer.Builder layer =
        layer(release, "/etc/", List.of(new PackedFile("passwd", passwd))).toBuilder();
    for (String writable : List.of(WORKING_DIRECTORY, HOME, "/tmp")) {
      layer.addEntry(
          empty,
          AbsoluteUnixPath.get(writable),
          FilePermissions.fromOctalString("777"),
          release.time(),
          USER);
    }
    return layer.build();
  }
}
