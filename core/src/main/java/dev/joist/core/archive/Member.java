package dev.joist.core.archive;

import java.io.Serializable;

/**
 * A file in an archive, or the damage that ends its listing.
 *
 * @param ordinal its place among the archive's entries
 * @param damage empty for a file
 */
public record Member(String name, int ordinal, long size, String damage) implements Serializable {
  static Member damage(String cause) {
    return new Member("", -1, 0, cause);
  }
}
