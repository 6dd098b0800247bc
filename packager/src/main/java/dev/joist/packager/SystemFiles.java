package dev.joist.packager;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Picks the files of this machine's Linux that a container needs to run an installation: a shell,
 * the C libraries, a UTF-8 locale, and their licences. With these the image needs no base image, so
 * making it takes no container engine.
 */
final class SystemFiles {
  private static final Path SHELL = Path.of("/bin/sh");

  /**
   * Parts of glibc that ldd does not list. The native code in the jars loads the first three.
   * Before version 2.34, glibc loads the others to look up users and hosts.
   */
  private static final List<String> LOADED_LATER =
      List.of(
          "libdl.so.2",
          "libpthread.so.0",
          "librt.so.1",
          "libnss_dns.so.2",
          "libnss_files.so.2",
          "libresolv.so.2");

  /** Without one of these, Java cannot name a file outside ASCII. */
  private static final List<String> LOCALES =
      List.of("/usr/lib/locale/C.utf8", "/usr/lib/locale/C.UTF-8");

  /** Where Debian and Ubuntu keep the licences of the shell and the libraries. */
  private static final List<String> LICENCES =
      List.of(
          "/usr/share/common-licenses",
          "/usr/share/doc/dash/copyright",
          "/usr/share/doc/libc6/copyright",
          "/usr/share/doc/libgcc-s1/copyright",
          "/usr/share/doc/libstdc++6/copyright",
          "/usr/share/doc/zlib1g/copyright",
          // Fedora, Red Hat and Arch keep all licences here.
          "/usr/share/licenses");

  /**
   * A line of ldd, such as {@code libc.so.6 => /lib/libc.so.6 (0x1f00)}, or {@code /lib/ld.so
   * (0x2a00)} for the dynamic linker.
   */
  private static final Pattern LIBRARY = Pattern.compile("(?m)^\\s+(?:(\\S+) => )?(/.*) \\(0x");

  private SystemFiles() {}

  /** Returns each file under its path in the image. */
  static List<PackedFile> neededBy(Installation installation)
      throws IOException, InterruptedException {
    SortedMap<Path, Path> sources = libraries(installation.runtime());
    sources.put(SHELL, SHELL);
    List<PackedFile> files = new ArrayList<>();
    sources.forEach((path, source) -> files.add(new PackedFile(path.toString(), source)));
    files.addAll(thoseThatExist(LOCALES));
    files.addAll(thoseThatExist(LICENCES));
    return files;
  }

  /**
   * Returns the source of each library by its path in the image. The image has no cache for the
   * dynamic linker, so all go beside libc, where the linker looks by default.
   */
  private static SortedMap<Path, Path> libraries(Path runtime)
      throws IOException, InterruptedException {
    List<String> ldd = new ArrayList<>(List.of("ldd", SHELL.toString()));
    for (PackedFile file : PackedFile.allBelow(runtime)) {
      if (file.name().endsWith(".so")) {
        ldd.add(file.source().toString());
      }
    }
    Map<String, Path> byName = new TreeMap<>();
    for (Matcher line = LIBRARY.matcher(Programs.run(ldd.toArray(String[]::new))); line.find(); ) {
      Path source = Path.of(line.group(2));
      if (!source.startsWith(runtime)) {
        byName.put(line.group(1) == null ? source.toString() : line.group(1), source);
      }
    }
    // The java command finds this library through /proc, which a plain chroot lacks.
    byName.put("libjli.so", runtime.resolve("lib/libjli.so"));

    Path libc = requireNonNull(byName.get("libc.so.6"), "an image needs a Linux with glibc");
    SortedMap<Path, Path> sources = new TreeMap<>();
    byName.forEach((name, source) -> sources.put(libc.resolveSibling(name), source));
    LOADED_LATER.stream()
        .map(libc::resolveSibling)
        .filter(Files::exists)
        .forEach(library -> sources.put(library, library));
    return sources;
  }

  private static List<PackedFile> thoseThatExist(List<String> filesOrDirectories)
      throws IOException {
    List<PackedFile> files = new ArrayList<>();
    for (Path root : filesOrDirectories.stream().map(Path::of).filter(Files::exists).toList()) {
      for (PackedFile file : PackedFile.allBelow(root)) {
        files.add(new PackedFile(file.source().toString(), file.source()));
      }
    }
    return files;
  }
}
