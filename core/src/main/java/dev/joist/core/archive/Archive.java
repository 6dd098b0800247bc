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
 * A zip or tar archive, together with the list of its members (files) that are to be read. The
 * members must be read one at a time, in list order.
 *
 * <p>The archive file is opened when the first member is read, and closed when the last member's
 * stream is closed. After that, reading can start again from the first member.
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

  /**
   * The result of listing an archive: the members chosen to be read, and how many of the archive's
   * files were not chosen.
   */
  public record Listing(List<Member> members, int passedOver) {}

  /**
   * Lists and opens the members of an archive file that is open. Zip and tar each have an
   * implementation.
   */
  interface Reader extends Closeable {
    /**
     * Passes every entry except directories to {@code chooser}, in the order in which the archive
     * stores them.
     */
    void list(Chooser chooser) throws IOException;

    InputStream open(Member member) throws IOException;
  }

  /**
   * A callback that receives each entry while an archive is listed, and returns whether to read
   * that entry.
   */
  interface Chooser {
    boolean offer(String name, int ordinal, long size, boolean isFile);
  }

  /**
   * Sorts members by the UTF-8 bytes of their names, so that an archive is read in the same order
   * as a directory of the same files. The order inside the archive is not used because it is often
   * arbitrary.
   */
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

  /**
   * Lists the members whose names {@code wanted} accepts, sorted by name. If the archive is
   * damaged, the result has the members that could still be listed, followed by a placeholder
   * {@link Member} that describes the damage.
   */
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

  /**
   * Opens a member, which must be the next unread member in the list that was given to the
   * constructor. If the archive is damaged, reading the stream throws {@link DamagedException}.
   */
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
              ? new ZipReader(new BlockCachingChannel(file, /* jumps= */ true))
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
