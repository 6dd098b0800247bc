package dev.joist.core.archive;

import static java.util.Objects.requireNonNull;

import dev.joist.core.codec.Decompressed;
import dev.joist.core.storage.PathInfo;
import dev.joist.core.storage.ScratchFile;
import dev.joist.shaded.org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import dev.joist.shaded.org.apache.commons.io.input.CloseShieldInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the members (files) of a tar archive, compressed or not.
 *
 * <p>A tar archive can only be read sequentially, but the caller may open members in any order.
 * When the reader has to skip past a member that the caller will open later, it saves that member
 * in a scratch file.
 */
final class TarReader implements Archive.Reader {
  private record Range(long start, long end) {}

  private final TarEntries entries;

  /**
   * How many more times each entry will be opened, keyed by the entry's index in the archive. A
   * count exceeds 1 only if hard links point to the entry.
   */
  private final Map<Integer, Integer> wanted = new HashMap<>();

  private final Map<Integer, Range> spilled = new HashMap<>();
  private @Nullable ScratchFile scratch;
  private int ordinal = -1;

  TarReader(PathInfo file, List<Member> members) {
    entries =
        new TarEntries(
            new Decompressed(
                Channels.newInputStream(new BlockCachingChannel(file, /* jumps= */ false))));
    members.forEach(member -> wanted.merge(member.ordinal(), 1, Integer::sum));
  }

  @Override
  public void list(Archive.Chooser chooser) throws IOException {
    Map<String, Member> files = new HashMap<>();
    for (TarArchiveEntry entry = next(); entry != null; entry = next()) {
      if (entry.isDirectory()) {
        continue;
      }
      boolean special =
          entry.isLink()
              || entry.isSymbolicLink()
              || entry.isFIFO()
              || entry.isBlockDevice()
              || entry.isCharacterDevice();
      if (!special) {
        files.put(entry.getName(), new Member(entry.getName(), ordinal, entry.getRealSize(), ""));
      }
      // Treat a hard link as an ordinary file. A link's entry has no data, so its contents are read
      // from the earlier entry that it links to.
      Member contents =
          entry.isLink()
              ? files.get(entry.getLinkName())
              : special ? null : files.get(entry.getName());
      chooser.offer(
          entry.getName(),
          contents == null ? ordinal : contents.ordinal(),
          contents == null ? 0 : contents.size(),
          contents != null);
    }
  }

  @Override
  public InputStream open(Member member) throws IOException {
    wanted.computeIfPresent(member.ordinal(), (place, turns) -> turns == 1 ? null : turns - 1);
    while (ordinal < member.ordinal() && next() != null) {
      if (wanted.containsKey(ordinal)) {
        spillCurrentEntry();
      }
    }
    Range kept = spilled.get(member.ordinal());
    if (kept != null) {
      return requireNonNull(scratch).read(kept.start, kept.end);
    }
    if (ordinal != member.ordinal()) {
      throw new EOFException();
    }
    return CloseShieldInputStream.wrap(entries);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(entries, scratch);
  }

  private @Nullable TarArchiveEntry next() throws IOException {
    TarArchiveEntry entry = entries.getNextEntry();
    ordinal += entry == null ? 0 : 1;
    return entry;
  }

  private void spillCurrentEntry() throws IOException {
    scratch = scratch != null ? scratch : ScratchFile.temporary();
    long start = scratch.size();
    entries.transferTo(scratch);
    spilled.put(ordinal, new Range(start, scratch.size()));
  }
}
