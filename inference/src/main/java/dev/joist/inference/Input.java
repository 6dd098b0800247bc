package dev.joist.inference;

import dev.joist.inference.internal.input.SourceFinder;
import dev.joist.inference.spi.scan.Reshaper;
import dev.joist.inference.spi.source.FileChoice;
import dev.joist.inference.spi.source.Finder;
import dev.joist.inference.spi.source.Source;
import dev.joist.inference.spi.source.Sources;
import dev.joist.inference.spi.source.Syntax;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * What to read, and how to find the records in it. Files are looked up when a run starts. An input
 * with a stream serves one run; any other can be used again.
 */
public final class Input {
  private final List<Consumer<Finder>> entries;
  private final Path directory;
  private final List<String> includes;
  private final Syntax syntax;
  private final Reshaper reshaper;

  private Input(Builder builder) {
    entries = List.copyOf(builder.entries);
    directory = builder.directory;
    includes = List.copyOf(builder.includes);
    syntax = new Syntax(builder.records, builder.relaxedSyntax);
    reshaper = Reshaper.NONE;
  }

  private Input(Input input, Reshaper reshaper) {
    entries = input.entries;
    directory = input.directory;
    includes = input.includes;
    syntax = input.syntax;
    this.reshaper = reshaper;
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

  /** Looks up the files. For Joist's own modules. */
  public Sources resolve() {
    return resolve(choice -> new SourceFinder(directory, choice));
  }

  /**
   * Refuses a file to write that is one of this input's, by whatever name or link.
   *
   * @throws JoistException if it is
   */
  public void checkNotAmong(Path output) {
    if (Files.exists(output)) {
      resolve().checkNotAmong(output);
    }
  }

  /**
   * Refuses a file to write that a second run on this input would read as data.
   *
   * @throws JoistException if it would
   */
  public void checkNotRead(Path file) {
    SourceFinder finder = new SourceFinder(directory, new FileChoice(includes));
    entries.forEach(entry -> entry.accept(finder));
    if (finder.wouldTake(file)) {
      throw FileChoice.wouldBeRead(file);
    }
  }

  /** Looks up the files on another file system. For Joist's own modules. */
  public Sources resolve(Function<FileChoice, Finder> fileSystem) {
    Finder finder = fileSystem.apply(new FileChoice(includes));
    entries.forEach(entry -> entry.accept(finder));
    return finder.found(syntax).reshapedBy(reshaper);
  }

  /** Returns this input with its records reshaped. For Joist's own modules. */
  public Input reshapedBy(Reshaper reshaper) {
    if (this.reshaper != Reshaper.NONE) {
      throw new JoistException("an input takes one recipe");
    }
    return new Input(this, reshaper);
  }

  /** Gathers what to read, in order. */
  public static final class Builder {
    private final List<Consumer<Finder>> entries = new ArrayList<>();
    private final List<String> includes = new ArrayList<>();
    private Path directory = Path.of("");
    private List<String> records = List.of();
    private boolean relaxedSyntax;

    private Builder() {}

    /** Adds a file, or a directory's JSON files. */
    public Builder path(Path path) {
      entries.add(finder -> finder.addPath(path));
      return this;
    }

    /** Adds what a glob matches. A file or directory of exactly that name is taken as it is. */
    public Builder glob(String pattern) {
      entries.add(finder -> finder.addGlob(pattern));
      return this;
    }

    /** Adds a stream, which is read to its end and left open. Findings call it {@code name}. */
    public Builder stream(String name, InputStream stream) {
      entries.add(finder -> finder.add(new Source.OfStream(name, stream)));
      return this;
    }

    /** Adds bytes, which must not change during a run. Findings call them {@code name}. */
    public Builder bytes(String name, byte[] json) {
      entries.add(finder -> finder.add(new Source.OfBytes(name, json)));
      return this;
    }

    /** Sets where relative paths start; by default, in the working directory. */
    public Builder relativeTo(Path directory) {
      this.directory = directory;
      return this;
    }

    /** Takes the files of a directory that match this glob, in place of its JSON files. */
    public Builder include(String glob) {
      includes.add(glob);
      return this;
    }

    /** Takes the records from the list at this path of each top-level object. */
    public Builder records(FieldPath path) {
      List<FieldPath.Step> steps = path.steps();
      if (!steps.isEmpty() && steps.get(steps.size() - 1) == FieldPath.Each.ELEMENT) {
        steps = steps.subList(0, steps.size() - 1);
      }
      List<String> keys = new ArrayList<>();
      for (FieldPath.Step step : steps) {
        if (!(step instanceof FieldPath.Key key)) {
          throw new JoistException("--records takes a path of keys alone, not " + path);
        }
        keys.add(key.name());
      }
      records = keys;
      return this;
    }

    /** Also takes single quotes, unquoted keys, comments, trailing commas, NaN and Infinity. */
    public Builder relaxedSyntax(boolean relaxedSyntax) {
      this.relaxedSyntax = relaxedSyntax;
      return this;
    }

    /** Returns the input. */
    public Input build() {
      return new Input(this);
    }
  }
}
