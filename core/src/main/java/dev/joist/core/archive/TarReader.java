package dev.joist.core.archive;

import static java.util.Objects.requireNonNull;

import dev.joist.core.codec.Decompressed;
import dev.joist.core.storage.ScratchFile;
import dev.joist.core.storage.StoragePath;
import dev.joist.shaded.org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import dev.joist.shaded.org.apache.commons.io.input.CloseShieldInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A tar archive, compressed or not. It can be read only from start to end, so a member that comes
 * before its turn waits in a scratch file.
 */
final class TarReader implements Archive.Reader {
  private record Range(long start, long end) {}

  private final TarEntries entries;

  /** The ordinals of the members whose turn is still to come. */
  private final Set<Integer> wanted = new HashSet<>();

  private final Map<Integer, Range> waiting = new HashMap<>();
  private @Nullable ScratchFile scratch;
  private int ordinal = -1;

  TarReader(StoragePath.Entry file, List<Member> members) {
    entries = new TarEntries(new Decompressed(Channels.newInputStream(new FileBlocks(file))));
    members.forEach(member -> wanted.add(member.ordinal()));
  }

  @Override
  public void list(Archive.Chooser chooser) throws IOException {
    for (TarArchiveEntry entry = next(); entry != null; entry = next()) {
      boolean special =
          entry.isLink()
              || entry.isSymbolicLink()
              || entry.isFIFO()
              || entry.isBlockDevice()
              || entry.isCharacterDevice();
      if (!entry.isDirectory()) {
        chooser.offer(entry.getName(), ordinal, entry.getRealSize(), !special);
      }
    }
  }

  @Override
  public InputStream open(Member member) throws IOException {
    wanted.remove(member.ordinal());
    Range kept = waiting.remove(member.ordinal());
    if (kept != null) {
      return requireNonNull(scratch).read(kept.start, kept.end);
    }
    while (ordinal < member.ordinal() && next() != null) {
      if (wanted.contains(ordinal)) {
        setAside();
      }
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

  private void setAside() throws IOException {
    scratch = scratch != null ? scratch : ScratchFile.temporary();
    long start = scratch.size();
    entries.transferTo(scratch);
    waiting.put(ordinal, new Range(start, scratch.size()));
  }
}
