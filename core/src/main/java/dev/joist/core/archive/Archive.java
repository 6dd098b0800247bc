package dev.joist.core.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.codec.DamagedException;
import dev.joist.core.storage.BlockInputStream;
import dev.joist.core.storage.PathInfo;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import dev.joist.shaded.org.apache.commons.io.function.IOSupplier;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An archive of which some members are read, in their order, by one thread. It opens with the first
 * of them and closes with the last, and can then be read again.
 */
public final class Archive implements Closeable {
  /** The kinds of archive. */
  public enum Format {
    ZIP,
    TAR;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT) + " archive";
    }
  }

  /** What is to be read of an archive, and how many other files it has. */
  public record Listing(List<Member> members, int passedOver) {}

  /** An open archive of one format. */
  interface Reader extends Closeable {
    /** Offers each entry, other than a directory, in the archive's order. */
    void list(Chooser chooser) throws IOException;

    InputStream open(Member member) throws IOException;
  }

  /** Returns whether an entry is to be read. */
  interface Chooser {
    boolean offer(String name, int ordinal, long size, boolean isFile);
  }

  /** The order of a directory's files. An archive's own order is often an accident. */
  private static final Comparator<Member> BY_NAME =
      Comparator.comparing(member -> member.name().getBytes(UTF_8), Arrays::compareUnsigned);

  private final PathInfo file;
  private final Format format;
  private final List<Member> members;
  private @Nullable Reader reader;

  public Archive(PathInfo file, Format format, List<Member> members) {
    this.file = file;
    this.format = format;
    this.members = members;
  }

  /** Lists the files whose names are wanted. Damage comes last, after all that could be listed. */
  public static Listing list(PathInfo file, Format format, Predicate<String> wanted)
      throws IOException {
    List<Member> members = new ArrayList<>();
    List<Member> damage = new ArrayList<>();
    AtomicInteger passedOver = new AtomicInteger();
    try (Archive archive = new Archive(file, format, List.of())) {
      archive.decoding(
          () -> {
            archive
                .reader()
                .list(
                    (stored, ordinal, size, isFile) -> {
                      String name = stored.replaceFirst("^(\\./)++", "");
                      boolean takes = isFile && wanted.test(name);
                      if (takes) {
                        members.add(new Member(name, ordinal, size, ""));
                      } else {
                        passedOver.incrementAndGet();
                      }
                      return takes;
                    });
            return members;
          });
    } catch (DamagedException e) {
      damage.add(Member.damage(String.valueOf(e.getMessage())));
    }
    return new Listing(
        Stream.concat(members.stream().sorted(BY_NAME), damage.stream()).toList(),
        passedOver.get());
  }

  public PathInfo file() {
    return file;
  }

  public Format format() {
    return format;
  }

  /** Opens the next member. Damage is thrown as {@link DamagedException}. */
  public InputStream open(Member member) {
    return new BlockInputStream() {
      private @Nullable InputStream in;

      @Override
      public int read(byte[] into, int at, int length) throws IOException {
        if (!member.damage().isEmpty()) {
          throw new DamagedException(member.damage());
        }
        return decoding(
            () -> {
              in = in != null ? in : reader().open(member);
              return in.read(into, at, length);
            });
      }

      @Override
      public void close() throws IOException {
        IOUtils.close(in, member.equals(members.get(members.size() - 1)) ? Archive.this : null);
      }
    };
  }

  @Override
  public void close() throws IOException {
    Reader open = reader;
    reader = null;
    IOUtils.close(open);
  }

  private Reader reader() throws IOException {
    if (reader == null) {
      reader =
          format == Format.ZIP
              ? new ZipReader(new FileBlocks(file, /* jumps= */ true))
              : new TarReader(file, members);
    }
    return reader;
  }

  private <T> T decoding(IOSupplier<T> step) throws IOException {
    try {
      return step.get();
    } catch (IOException | RuntimeException e) {
      throw DamagedException.in(format.toString(), e);
    }
  }
}
