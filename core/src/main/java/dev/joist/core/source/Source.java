package dev.joist.core.source;

import static java.util.Objects.requireNonNull;

import dev.joist.core.archive.Archive;
import dev.joist.core.archive.Member;
import dev.joist.core.codec.Decompressed;
import dev.joist.core.storage.PathInfo;
import dev.joist.core.storage.StorageException;
import dev.joist.shaded.org.apache.commons.io.input.BoundedInputStream;
import dev.joist.shaded.org.apache.commons.io.input.CloseShieldInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * One unit of input: a file, a member of an archive (a file inside a zip or tar), a stream or an
 * array of bytes.
 */
public interface Source {
  /** Returns the name by which reports and error messages refer to this source. */
  String name();

  /**
   * Returns the source's size in bytes, without decompressing it. Returns -1 for a stream, which
   * can be read only once.
   */
  long size();

  /** Opens the source's bytes as they are stored, without decompressing them. */
  InputStream open() throws IOException;

  /**
   * Returns whether the source is part of a file that is already known to be JSON Lines. If so, the
   * reader does not inspect the source's first line to tell JSON Lines from other JSON.
   */
  default boolean isKnownToBeLines() {
    return false;
  }

  /**
   * Returns whether this source's file has changed since it was found, judging by its size and its
   * version (such as the modification time).
   *
   * <p>A deleted file counts as unchanged, because a file that is already open can still be read
   * whole. A file in an object store also counts as unchanged, because there the read itself
   * detects a change and fails.
   */
  default boolean hasChanged() throws IOException {
    PathInfo then = file().orElse(null);
    return then != null
        && !then.path().readsListedVersion()
        && then.path()
            .stat()
            .filter(now -> now.size() != then.size() || !now.version().equals(then.version()))
            .isPresent();
  }

  /** Returns how many bytes to skip at the start of the source's decompressed text. */
  default long textStart() {
    return 0;
  }

  /**
   * Returns the stream from which the caller should read this source's decompressed text; by
   * default, {@code text} itself. A source can override this method to see the text as it is read,
   * for example to compute a digest.
   */
  default InputStream watch(Decompressed text) {
    return text;
  }

  /** Returns the number of the source's first line within its file, counting from 1. */
  default long firstLine() {
    return 1;
  }

  /**
   * Returns the source's path relative to the directory that was named as input. It is empty for a
   * file that was named directly.
   */
  default String below() {
    return "";
  }

  /**
   * Returns the source's file, or the archive that holds it. Returns empty if the source is not
   * stored in a file.
   */
  default Optional<PathInfo> file() {
    return Optional.empty();
  }

  /**
   * Returns whether this source can be read while other threads read the sources before it. The
   * members of an archive cannot.
   */
  default boolean isIndependent() {
    return false;
  }

  /**
   * Closes any resource that this source shares with the sources after it, such as an open archive.
   * Call this method when abandoning the input before those later sources are read.
   */
  default void release() throws IOException {}

  /**
   * A source that is a file, a named pipe or a device. The source can also be only part of a file:
   * a range of bytes that starts and ends at line boundaries.
   */
  record OfFile(PathInfo entry, String below, long start, long end, long firstLine)
      implements Source {
    public OfFile(PathInfo entry, String below) {
      this(entry, below, 0, entry.size(), 1);
    }

    @Override
    public String name() {
      return entry.path().toString();
    }

    @Override
    public long size() {
      return entry.isFile() ? end - start : -1;
    }

    @Override
    public boolean isKnownToBeLines() {
      return end - start < entry.size();
    }

    @Override
    public Optional<PathInfo> file() {
      return Optional.of(entry).filter(PathInfo::isFile);
    }

    @Override
    public boolean isIndependent() {
      return entry.isFile();
    }

    @Override
    public InputStream open() throws IOException {
      InputStream in = entry.path().fetch(start, end);
      return isKnownToBeLines()
          ? BoundedInputStream.builder().setInputStream(in).setMaxCount(size()).get()
          : in;
    }
  }

  /** A member of an archive. */
  record OfMember(Archive archive, Member member, String below) implements Source {
    /**
     * Prepares a subset of an input's sources to be read on its own. An {@link Archive} expects
     * every member in its list to be read, so the subset cannot use the original {@code Archive}
     * objects. In the returned copy of {@code some}, each member belongs to a new {@code Archive}
     * that lists only the members in the subset.
     */
    public static List<Source> withOwnArchives(List<Source> some) {
      Map<Archive, List<Member>> members = new HashMap<>();
      Map<Archive, Archive> own = new HashMap<>();
      for (Source source : some) {
        if (source instanceof OfMember packed) {
          members.computeIfAbsent(packed.archive, archive -> new ArrayList<>()).add(packed.member);
        }
      }
      members.forEach(
          (archive, wanted) ->
              own.put(archive, new Archive(archive.file(), archive.format(), wanted)));
      return some.stream()
          .map(
              source ->
                  source instanceof OfMember packed
                      ? new OfMember(
                          requireNonNull(own.get(packed.archive)), packed.member, packed.below)
                      : source)
          .toList();
    }

    @Override
    public String name() {
      return archive.file().path() + (member.damage().isEmpty() ? "!" + member.name() : "");
    }

    @Override
    public long size() {
      return member.size();
    }

    @Override
    public InputStream open() {
      return archive.open(member);
    }

    @Override
    public Optional<PathInfo> file() {
      return Optional.of(archive.file());
    }

    @Override
    public void release() throws IOException {
      archive.close();
    }
  }

  /**
   * The remainder of a JSON Lines source, starting at an offset in its decompressed text. It is
   * used for sources that cannot seek, such as compressed files: the text before the offset is read
   * and discarded.
   */
  record Rest(Source whole, long textStart, long firstLine) implements Source {
    @Override
    public String name() {
      return whole.name();
    }

    @Override
    public long size() {
      return whole.size();
    }

    @Override
    public InputStream open() throws IOException {
      return whole.open();
    }

    @Override
    public boolean isKnownToBeLines() {
      return true;
    }

    @Override
    public String below() {
      return whole.below();
    }

    @Override
    public Optional<PathInfo> file() {
      return whole.file();
    }

    @Override
    public boolean isIndependent() {
      return whole.isIndependent();
    }

    @Override
    public void release() throws IOException {
      whole.release();
    }
  }

  /** A stream that the caller supplied. It can be read once, and Joist does not close it. */
  final class OfStream implements Source {
    private final String name;
    private final InputStream stream;
    private final AtomicBoolean wasOpened = new AtomicBoolean();

    public OfStream(String name, InputStream stream) {
      this.name = name;
      this.stream = stream;
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public long size() {
      return -1;
    }

    @Override
    public InputStream open() throws StorageException {
      // Without this check, a second run on the same stream would find it at its end, and report an
      // empty file.
      if (wasOpened.getAndSet(true)) {
        throw new StorageException(
            "the stream "
                + name
                + " was already read; an input with a stream serves one run, so give the records as bytes or a file to use them again");
      }
      return CloseShieldInputStream.wrap(stream);
    }
  }

  /** An array of bytes that the caller supplied. */
  @SuppressWarnings("ArrayRecordComponent") // Instances are never compared.
  record OfBytes(String name, byte[] bytes) implements Source {
    @Override
    public long size() {
      return bytes.length;
    }

    @Override
    public InputStream open() {
      return new ByteArrayInputStream(bytes);
    }
  }
}
