package dev.joist.packager;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Finds the oldest glibc on which an installation's native code runs. */
final class Glibc {
  /** A library names each version of glibc whose symbols it uses. */
  private static final Pattern VERSION = Pattern.compile("GLIBC_2\\.(\\d+)");

  /** Where the header of an ELF file has the two bytes that name its processor. */
  private static final int MACHINE_OFFSET = 18;

  private Glibc() {}

  /** Returns N if the installation needs glibc 2.N, and nothing if its runtime uses no glibc. */
  static OptionalInt versionNeededBy(Installation installation) throws IOException {
    List<String> libraries = new ArrayList<>();
    for (PackedFile file : PackedFile.allBelow(installation.runtime())) {
      if (file.name().endsWith(".so") || file.name().equals("bin/java")) {
        libraries.add(Files.readString(file.source(), ISO_8859_1));
      }
    }
    if (newestNamedIn(libraries).isEmpty()) {
      return OptionalInt.empty();
    }
    String machine = machineOf(libraries.get(0));
    for (PackedFile file : PackedFile.allBelow(installation.lib())) {
      if (file.name().endsWith(".jar")) {
        libraries.addAll(librariesIn(file, machine));
      }
    }
    return newestNamedIn(libraries);
  }

  /** A jar has a library for each processor, and those for newer processors need a newer glibc. */
  private static List<String> librariesIn(PackedFile jar, String machine) throws IOException {
    List<String> libraries = new ArrayList<>();
    try (ZipFile zip = new ZipFile(jar.source().toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (entry.getName().endsWith(".so")) {
          libraries.add(new String(zip.getInputStream(entry).readAllBytes(), ISO_8859_1));
        }
      }
    }
    return libraries.stream().filter(library -> machineOf(library).equals(machine)).toList();
  }

  private static String machineOf(String library) {
    return library.substring(MACHINE_OFFSET, MACHINE_OFFSET + 2);
  }

  private static OptionalInt newestNamedIn(List<String> libraries) {
    return libraries.stream()
        .flatMap(library -> VERSION.matcher(library).results())
        .mapToInt(version -> Integer.parseInt(version.group(1)))
        .max();
  }
}
