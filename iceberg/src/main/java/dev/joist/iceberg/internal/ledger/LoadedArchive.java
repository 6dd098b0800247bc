package dev.joist.iceberg.internal.ledger;

/**
 * An archive of which a table has all the chosen members.
 *
 * @param choice the globs that chose them
 */
public record LoadedArchive(String place, long size, String version, String choice, int members) {
  LoadedArchive withMembers(int count) {
    return new LoadedArchive(place, size, version, choice, count);
  }
}
