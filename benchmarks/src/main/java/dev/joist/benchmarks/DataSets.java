package dev.joist.benchmarks;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Random;
import java.util.zip.GZIPOutputStream;

/** Generates each benchmark input when it is first needed, and keeps the file for later runs. */
record DataSets(Path directory, int megabytes) {
  private static final long MEGABYTE = 1_000_000;

  private interface Contents {
    void write(Path path) throws IOException;
  }

  DataSets halved() {
    return new DataSets(directory, megabytes / 2);
  }

  Path lines(Workload workload) throws IOException {
    return lines(workload, megabytes);
  }

  Path lines(Workload workload, int size) throws IOException {
    return made(
        workload + "-" + size + ".jsonl",
        path -> write(path, new LinePrinter(workload, false), size * MEGABYTE));
  }

  /**
   * Returns a file of the workload's records in "loose" JSON: with spaces between tokens, escapes
   * for all non-ASCII characters, and keys in random order.
   */
  Path loose(Workload workload) throws IOException {
    return made(
        name(workload, "-loose.jsonl"),
        path -> write(path, new LinePrinter(workload, true), megabytes * MEGABYTE));
  }

  Path tiny(Workload workload) throws IOException {
    return made(
        workload + "-tiny.jsonl", path -> write(path, new LinePrinter(workload, false), 1_000));
  }

  Path gzip(Workload workload) throws IOException {
    return made(
        name(workload, ".jsonl.gz"),
        path -> {
          try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(path), 1 << 16)) {
            Files.copy(lines(workload), out);
          }
        });
  }

  /** Returns a file that holds the workload's records as one top-level array, on one line. */
  Path array(Workload workload) throws IOException {
    return made(
        name(workload, "-array.json"),
        path -> {
          try (BufferedReader in = Files.newBufferedReader(lines(workload));
              Writer out = Files.newBufferedWriter(path)) {
            out.write("[" + in.readLine());
            for (String line = in.readLine(); line != null; line = in.readLine()) {
              out.append(',').write(line);
            }
            out.write(']');
          }
        });
  }

  Path smallFiles(Workload workload, int count) throws IOException {
    return files(workload, count, /* gzip= */ false);
  }

  Path gzipFiles(Workload workload, int count) throws IOException {
    return files(workload, count, /* gzip= */ true);
  }

  private Path files(Workload workload, int count, boolean gzip) throws IOException {
    return made(
        name(workload, gzip ? "-gzip-files" : "-files"),
        path -> {
          Files.createDirectories(path);
          LinePrinter records = new LinePrinter(workload, false);
          for (int file = 0; file < count; file++) {
            String name = String.format(Locale.ROOT, gzip ? "%05d.jsonl.gz" : "%05d.jsonl", file);
            OutputStream out = Files.newOutputStream(path.resolve(name));
            write(
                gzip ? new GZIPOutputStream(out, 1 << 16) : out,
                records,
                megabytes * MEGABYTE / count);
          }
        });
  }

  Path endingIn(Workload workload, String label, String lastRecord) throws IOException {
    return made(
        name(workload, "-" + label + ".jsonl"),
        path -> {
          Files.copy(lines(workload), path, StandardCopyOption.REPLACE_EXISTING);
          Files.writeString(path, lastRecord + "\n", StandardOpenOption.APPEND);
        });
  }

  /** Returns a file with this many distinct ids, each of which occurs in two records. */
  Path keyed(int keys) throws IOException {
    return made(
        "keys-" + keys + ".jsonl",
        path -> {
          try (Writer out = Files.newBufferedWriter(path)) {
            for (int record = 0; record < 2 * keys; record++) {
              out.write("{\"id\":\"order-" + record % keys + "\",\"version\":" + record + "}\n");
            }
          }
        });
  }

  /**
   * Returns a file whose records differ in each of three ways: by a number, by 32 hex digits, and
   * by a shop and its receipt together.
   */
  Path distinct(int records) throws IOException {
    return made(
        "distinct-" + records + ".jsonl",
        path -> {
          Random random = new Random(1);
          try (Writer out = Files.newBufferedWriter(path)) {
            for (int id = 0; id < records; id++) {
              out.write(
                  "{\"id\":"
                      + id
                      + ",\"token\":\""
                      + HexFormat.of().toHexDigits(random.nextLong())
                      + HexFormat.of().toHexDigits(random.nextLong())
                      + "\",\"shop\":\"shop-"
                      + id % 500
                      + "\",\"receipt\":"
                      + id / 500
                      + ",\"total\":"
                      + random.nextInt(1_000)
                      + "."
                      + random.nextInt(10)
                      + "}\n");
            }
          }
        });
  }

  /**
   * Returns a file with one record for every nth id below {@code keys}. Each record's version is
   * {@code n}, so the records of a file with a greater {@code n} count as newer.
   */
  Path everyNthKey(int keys, int n) throws IOException {
    return made(
        "keys-" + keys + "-every-" + n + ".jsonl",
        path -> {
          try (Writer out = Files.newBufferedWriter(path)) {
            for (int key = 0; key < keys; key += n) {
              out.write(TableCases.record(key, n));
            }
          }
        });
  }

  /** Writes a small file, such as a recipe, and replaces any earlier copy. */
  Path text(String name, String text) throws IOException {
    return Files.writeString(Files.createDirectories(directory).resolve(name), text);
  }

  private String name(Workload workload, String ending) {
    return workload + "-" + megabytes + ending;
  }

  private Path made(String name, Contents contents) throws IOException {
    Path path = Files.createDirectories(directory).resolve(name);
    if (!Files.exists(path)) {
      Path unfinished = directory.resolve(name + ".unfinished");
      contents.write(unfinished);
      Files.move(unfinished, path);
    }
    return path;
  }

  private static void write(Path path, LinePrinter records, long bytes) throws IOException {
    write(Files.newOutputStream(path), records, bytes);
  }

  /** Writes records until they have this many bytes, and closes the file. */
  private static void write(OutputStream file, LinePrinter records, long bytes) throws IOException {
    try (OutputStream out = new BufferedOutputStream(file, 1 << 16)) {
      for (long written = 0; written < bytes; ) {
        byte[] line = records.nextLine();
        out.write(line);
        written += line.length;
      }
    }
  }
}
