package dev.joist.inference.spi.source;

import java.nio.file.Path;

/** Looks up what an input names, on one sort of file system. */
public interface Finder {
  void addPath(Path path);

  /** Adds what a glob matches, or the file or directory of exactly that name. */
  void addGlob(String pattern);

  void add(Source source);

  /** Returns everything that was added, in order and each at most once. */
  Sources found(Syntax syntax);
}
