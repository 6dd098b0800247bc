package dev.joist.inference;

import dev.joist.core.source.Selection;
import dev.joist.core.source.Source;
import dev.joist.core.source.Syntax;
import dev.joist.core.storage.LocalStorage;
import dev.joist.core.storage.Storages;
import dev.joist.inference.scan.InputSettings;
import dev.joist.inference.scan.Reshaper;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to read, and how to find the records in it. Files are looked up when a run starts. An input
 * that includes a stream can be used for only one run. Any other input can be reused.
 */
public final class Input {
  static {
    InputSettings.ACCESS.grant(input -> input.settings, Input::new);
  }

  private final InputSettings settings;

  private Input(InputSettings settings) {
    this.settings = settings;
  }

  /** Returns the input made of these files and directories. */
  public static Input of(Path... paths) {
    Builder builder = builder();
    for (Path path : paths) {
      builder.path(path);
    }
    return builder.build();
  }

  /** Returns the input made of these bytes. */
  public static Input of(byte[] json) {
    return builder().bytes("<bytes>", json).build();
  }

  /** Starts an input with nothing in it. */
  public static Builder builder() {
    return new Builder();
  }

  /** Builds an input. Files and streams are read in the order in which they are added. */
  public static final class Builder {
    private final List<Selection.Item> items = new ArrayList<>();
    private final List<String> includes = new ArrayList<>();
    private final List<String> excludes = new ArrayList<>();
    private Path directory = Path.of("");
    private FieldPath records = FieldPath.ROOT;
    private @Nullable String recordsKey;
    private boolean relaxedSyntax;
    private boolean pathFields;
    private boolean fromRejects;
    private boolean anonymous;

    private Builder() {}

    /** Adds a file, or the JSON files of a directory or an archive. */
    public Builder path(Path path) {
      items.add(finder -> finder.addPath(path));
      return this;
    }

    /**
     * Adds the files that a glob matches. If a file or directory has exactly that name, the pattern
     * is taken literally. With {@code joist-s3} on the class path, the pattern can start with
     * {@code s3://}.
     */
    public Builder glob(String pattern) {
      items.add(finder -> finder.addGlob(pattern));
      return this;
    }

    /**
     * Adds a stream, which is read to its end and left open. Errors and warnings show {@code name}
     * as its file name.
     */
    public Builder stream(String name, InputStream stream) {
      Source source = new Source.OfStream(name, stream);
      items.add(finder -> finder.add(source));
      return this;
    }

    /**
     * Adds bytes, which must not change during a run. Errors and warnings show {@code name} as
     * their file name.
     */
    public Builder bytes(String name, byte[] json) {
      items.add(finder -> finder.add(new Source.OfBytes(name, json)));
      return this;
    }

    /**
     * Sets the directory that relative paths are resolved against. The default is the working
     * directory.
     */
    public Builder relativeTo(Path directory) {
      this.directory = directory;
      return this;
    }

    /**
     * Sets a glob that selects which files of an input directory are read. Without a glob, a
     * directory's JSON files are read.
     */
    public Builder include(String glob) {
      includes.add(glob);
      return this;
    }

    /**
     * Adds a glob of files to pass over, even if they are named. Without a slash, it matches a file
     * or directory of that name at any depth. With a slash, it matches a path below an input
     * directory, or a path as reports show it.
     */
    public Builder exclude(String glob) {
      excludes.add(glob);
      return this;
    }

    /**
     * Sets the path of the list that holds the records in each top-level object. For example, the
     * path {@code data} finds two records in {@code {"data": [{"id": 1}, {"id": 2}]}}. If the path
     * ends in {@code *}, the records are the values of an object instead of the elements of a list.
     */
    public Builder records(FieldPath path) {
      // A path that cannot hold records is refused at once.
      Syntax unused = InputSettings.withRecords(Syntax.STRICT, path, /* key= */ null);
      records = path;
      return this;
    }

    /**
     * Names the field that receives each record's key, when the records are the values of an object
     * (see {@link #records}). For example, {@code {"u1": {"age": 3}}} gives the record {@code
     * {"key": "u1", "age": 3}}. The field comes first in the record. The default name is {@code
     * key}.
     */
    public Builder recordsKey(String name) {
      recordsKey = name;
      return this;
    }

    /**
     * Sets whether Hive-style partition directories below an input directory become string fields.
     * For example, each record in a file under {@code year=2026/} gets the field {@code "year":
     * "2026"}.
     */
    public Builder pathFields(boolean pathFields) {
      this.pathFields = pathFields;
      return this;
    }

    /**
     * Sets whether the parser also accepts single quotes, unquoted keys, comments, trailing commas,
     * control characters in strings, NaN and Infinity.
     */
    public Builder relaxedSyntax(boolean relaxedSyntax) {
      this.relaxedSyntax = relaxedSyntax;
      return this;
    }

    /**
     * Sets whether the files are rejects files, to be read as the records that they hold. The other
     * settings then describe the input from which those records were set aside.
     */
    public Builder fromRejects(boolean fromRejects) {
      this.fromRejects = fromRejects;
      return this;
    }

    /**
     * Sets whether {@code s3://} inputs are read without credentials, as a public bucket allows.
     * Outputs and tables still use credentials.
     */
    public Builder anonymous(boolean anonymous) {
      this.anonymous = anonymous;
      return this;
    }

    /** Returns the input. */
    public Input build() {
      Syntax syntax =
          InputSettings.withRecords(
              new Syntax(List.of(), "", null, relaxedSyntax, pathFields), records, recordsKey);
      Selection selection =
          new Selection(
              List.copyOf(items),
              new Storages(new LocalStorage(directory), anonymous),
              List.copyOf(includes),
              List.copyOf(excludes),
              fromRejects ? syntax.inRejects() : syntax);
      return new Input(new InputSettings(selection, Reshaper.NONE));
    }
  }
}
