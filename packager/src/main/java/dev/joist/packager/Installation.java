package dev.joist.packager;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.apache.commons.compress.archivers.examples.Expander;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;

/**
 * The folder that every package installs: the command, its jars, a Java runtime and the notices.
 */
record Installation(Path folder) {
  /** Unpacks the package that needs Java as a new folder, and adds the runtime and the notices. */
  static Installation assemble(Release release, Path zip, Path notices, Path folder)
      throws IOException, InterruptedException {
    try (ZipFile jarsAndScripts = ZipFile.builder().setPath(zip).get()) {
      new Expander().expand(jarsAndScripts, folder.getParent());
    }
    Files.move(folder.resolveSibling(release.folder()), folder);
    folder.resolve("bin/joist").toFile().setExecutable(true);
    FileUtils.copyDirectory(notices.toFile(), folder.resolve("notices").toFile());
    FileUtils.copyURLToFile(
        IOUtils.resourceToURL("/dev/joist/packager/notices.txt"),
        folder.resolve("notices/README.txt").toFile());
    Installation installation = new Installation(folder);
    JavaRuntime.link(installation.runtime());
    for (PackedFile file : installation.files()) {
      Files.setLastModifiedTime(file.source(), FileTime.from(release.time()));
    }
    return installation;
  }

  Path lib() {
    return folder.resolve("lib");
  }

  Path runtime() {
    return folder.resolve("runtime");
  }

  List<PackedFile> files() throws IOException {
    return PackedFile.allBelow(folder);
  }
}
