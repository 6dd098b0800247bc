package dev.joist.inference.internal.input;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * What lies under a directory, as sorted relative paths. Symbolic links are followed.
 *
 * @param unreadable the entries that could not be opened or listed, and why
 */
record FileTree(List<Path> files, List<Path> directories, Map<Path, IOException> unreadable) {
  static FileTree under(Path root, int depth) throws IOException {
    FileTree tree = new FileTree(new ArrayList<>(), new ArrayList<>(), new TreeMap<>());
    Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), depth, new Visitor(root, tree));
    Collections.sort(tree.files);
    Collections.sort(tree.directories);
    return tree;
  }

  private static final class Visitor extends SimpleFileVisitor<Path> {
    private final Path root;
    private final FileTree tree;

    Visitor(Path root, FileTree tree) {
      this.root = root;
      this.tree = tree;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
      return directory.equals(root) ? FileVisitResult.CONTINUE : visitFile(directory, attributes);
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
      (attributes.isDirectory() ? tree.directories : tree.files).add(root.relativize(file));
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) {
      // A link back up the tree leads only to files that are listed already.
      if (!(failure instanceof FileSystemLoopException)) {
        tree.unreadable.put(root.relativize(file), failure);
      }
      return FileVisitResult.CONTINUE;
    }
  }
}
