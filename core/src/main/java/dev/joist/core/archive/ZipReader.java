package dev.joist.core.archive;

import dev.joist.core.codec.DamagedException;
import dev.joist.core.storage.BlockInputStream;
import dev.joist.shaded.org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import dev.joist.shaded.org.apache.commons.compress.archivers.zip.ZipFile;
import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/**
 * Reads the members (files) of a zip archive. It adds the integrity checks that {@code unzip -t}
 * makes and Commons Compress leaves out.
 */
final class ZipReader implements Archive.Reader {
  /**
   * The signatures of the records that can follow the central directory: end of central directory,
   * its zip64 form, and a digital signature.
   */
  private static final Set<Integer> AFTER_DIRECTORY = Set.of(0x06054B50, 0x06064B50, 0x05054B50);

  private static final String DISAGREES = "its list of members does not agree with its contents";
  private static final int LOCAL_HEADER = 0x04034B50;
  private static final int LOCAL_NAME_LENGTH_AT = 26;
  private static final int LOCAL_NAME_AT = 30;

  private final BlockCachingChannel file;
  private final ZipFile zip;
  private final List<ZipArchiveEntry> entries;

  /**
   * The offset at which Commons Compress stopped reading the central directory. Commons Compress
   * stops without an error at a damaged record, which would hide all later members. To detect that,
   * {@link #list} checks that the directory really ends at this offset.
   */
  private final long directoryEnd;

  ZipReader(BlockCachingChannel file) throws IOException {
    this.file = file;
    try {
      zip = ZipFile.builder().setSeekableByteChannel(file).setIgnoreLocalFileHeader(true).get();
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
    directoryEnd = file.position() - Integer.BYTES;
    entries = Collections.list(zip.getEntries());
  }

  @Override
  public void list(Archive.Chooser chooser) throws IOException {
    boolean namesAgree = true;
    for (int ordinal = 0; ordinal < entries.size(); ordinal++) {
      ZipArchiveEntry entry = entries.get(ordinal);
      if (entry.isDirectory()
          || !chooser.offer(entry.getName(), ordinal, entry.getSize(), !entry.isUnixSymlink())) {
        // This member is being skipped, perhaps only because its name is corrupt. Zip has no
        // checksum for names, but stores each name twice: in the central directory and in the local
        // header. Compare the two copies.
        namesAgree &= hasItsLocalName(entry);
      }
    }
    // Detect concatenated zip files, whose earlier members would be lost silently. Commons Compress
    // lists only the last archive, and mistakes the bytes before it for a self-extractor stub.
    if (read(0, Integer.BYTES).getInt() == LOCAL_HEADER
        && entries.stream().noneMatch(entry -> entry.getLocalHeaderOffset() == 0)) {
      throw new IOException(
          "it starts with a member that its list lacks, as when archives are joined");
    }
    if (!namesAgree || !AFTER_DIRECTORY.contains(read(directoryEnd, Integer.BYTES).getInt())) {
      throw new IOException(DISAGREES);
    }
  }

  @Override
  public InputStream open(Member member) throws IOException {
    ZipArchiveEntry entry = entries.get(member.ordinal());
    if (!zip.canReadEntryData(entry)) {
      throw new DamagedException(
          "the member is "
              + (entry.getGeneralPurposeBit().usesEncryption()
                  ? "encrypted"
                  : "packed by zip's method " + entry.getMethod() + ", which is not read"));
    }
    if (!hasItsLocalName(entry)) {
      throw new IOException(DISAGREES);
    }
    CheckedInputStream contents = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
    return new BlockInputStream() {
      private long size;

      @Override
      public int read(byte[] into, int at, int length) throws IOException {
        int count = contents.read(into, at, length);
        size += Math.max(count, 0);
        if (size > entry.getSize()
            || (count < 0
                && (size < entry.getSize()
                    || contents.getChecksum().getValue() != entry.getCrc()))) {
          throw new IOException("a member does not match its size or checksum");
        }
        return count;
      }

      @Override
      public void close() throws IOException {
        contents.close();
      }
    };
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }

  private boolean hasItsLocalName(ZipArchiveEntry entry) throws IOException {
    long header = entry.getLocalHeaderOffset();
    return Arrays.equals(
        entry.getRawName(),
        read(header + LOCAL_NAME_AT, read(header + LOCAL_NAME_LENGTH_AT, Short.BYTES).getChar())
            .array());
  }

  private ByteBuffer read(long offset, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    IOUtils.readFully(file.position(offset), bytes);
    return bytes.flip();
  }
}
