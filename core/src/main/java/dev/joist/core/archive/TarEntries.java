package dev.joist.core.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.shaded.org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import dev.joist.shaded.org.apache.commons.compress.archivers.tar.TarUtils;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the entries of a tar archive, and throws if the archive is damaged. By itself, Commons
 * Compress would treat a truncated or zeroed header as the normal end of the archive.
 */
final class TarEntries extends TarArchiveInputStream {
  private static final int RECORD_BYTES = 512;
  private static final int SIZE_AT = 124;
  private static final int SIZE_LENGTH = 12;
  private static final int TYPE_AT = 156;

  /**
   * The type flags of metadata entries (GNU long names and PAX headers), which describe the entry
   * that follows. Commons Compress reads each metadata entry into memory and then recurses, so a
   * bad archive could exhaust the heap or the stack. The next two constants prevent that.
   */
  private static final String METADATA = "LKxXg";

  private static final int MOST_METADATA_BYTES = 1 << 20;
  private static final int MOST_METADATA_ENTRIES = 16;

  private boolean ended;
  private int metadataInARow;

  TarEntries(InputStream tar) {
    super(tar, RECORD_BYTES, RECORD_BYTES, UTF_8.name());
  }

  @Override
  protected byte @Nullable [] readRecord() throws IOException {
    if (ended) {
      return null;
    }
    byte[] header = super.readRecord();
    if (header == null) {
      throw new EOFException();
    }
    ended = isEOFRecord(header);
    if (ended) {
      checkOnlyZerosFollow();
      return header;
    }
    // Skip the checksum test within an old GNU sparse file, whose extension headers have no
    // checksum.
    if (!TarUtils.verifyCheckSum(header)
        && (getCurrentEntry() == null || !getCurrentEntry().isOldGNUSparse())) {
      throw new IOException("a header does not match its checksum");
    }
    metadataInARow = METADATA.indexOf(header[TYPE_AT]) < 0 ? 0 : metadataInARow + 1;
    if (metadataInARow > MOST_METADATA_ENTRIES
        || (metadataInARow > 0
            && TarUtils.parseOctalOrBinary(header, SIZE_AT, SIZE_LENGTH) > MOST_METADATA_BYTES)) {
      throw new IOException("a member's name or attributes are too long");
    }
    return header;
  }

  /**
   * Checks that only zeros follow the end-of-archive record. Reading to the very end also makes the
   * decompressor of a compressed archive verify its checksum.
   */
  private void checkOnlyZerosFollow() throws IOException {
    byte[] rest = new byte[RECORD_BYTES];
    while (in.read(rest) >= 0) {
      if (!isEOFRecord(rest)) {
        throw new IOException("data follows its end");
      }
    }
  }
}
