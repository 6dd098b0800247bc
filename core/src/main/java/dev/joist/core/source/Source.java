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

/** One file of the input, or a stream that stands for one. */
public interface Source {
  /** Returns what findings call it. */
  String name();

  /** Returns its size as stored, or -1 if it is a stream, which can be read only once. */
  long size();

  /** Opens its bytes as stored. */
  InputStream open() throws IOException;

  /** Returns whether it is part of a file that is JSON Lines, whatever its own first line is. */
  default boolean isKnownToBeLines() {
    return false;
  }

  /**
   * Returns whether it is seen to differ from what it was when it was looked up. A file that is
   * removed once it is open can still be read whole, and reading a remote one fails by itself.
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

  /**
   * Returns how many bytes at the start of its text, with any compression undone, are passed over.
   */
  default long textStart() {
    return 0;
  }

  /** Returns the stream to read its text from, so that it can watch the text go by. */
  default InputStream watch(Decompressed text) {
    return text;
  }

  /** Returns the line of its file on which it starts. */
  default long firstLine() {
    return 1;
  }

  /** Returns its path from the directory that was named as input; empty if it was named itself. */
  default String below() {
    return "";
  }

  /** Returns the file that it is, or lies in. */
  default Optional<PathInfo> file() {
    return Optional.empty();
  }

  /** Lets go of what it shares with the sources after it, which will not be read. */
  default void release() throws IOException {}

  /** A file, or a range of one that starts and ends between lines; or a named pipe or device. */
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
     * Returns some of an input's sources, with each archive opened for just those of its members.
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
   * The JSON Lines from an offset of a source's text on, where its bytes cannot be reached
   * directly.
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
    public void release() throws IOException {
      whole.release();
    }
  }

  /** A caller's stream, which stays open. */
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
      // A second run would find the stream at its end, and report an empty file.
      if (wasOpened.getAndSet(true)) {
        throw new StorageException(
            "the stream "
                + name
                + " was already read; an input with a stream serves one run, so give the records as bytes or a file to use them again");
      }
      return CloseShieldInputStream.wrap(stream);
    }
  }

  /** A caller's bytes. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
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
