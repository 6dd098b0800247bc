package dev.joist.core.archive;

import java.io.Serializable;

/**
 * A file in an archive. If an archive is damaged, its listing ends with a placeholder member, which
 * stands for no file and only describes the damage.
 *
 * @param ordinal the index, among the archive's entries, of the entry that holds the file's bytes
 * @param damage what is wrong with the archive; empty for a real file
 */
public record Member(String name, int ordinal, long size, String damage) implements Serializable {
  static Member damage(String cause) {
    return new Member("", -1, 0, cause);
  }
}
