package dev.joist.iceberg.internal.ledger;

/**
 * An archive, such as a zip file, from which a table has loaded every member that the input's globs
 * select.
 *
 * @param choice the globs that selected the members
 */
public record LoadedArchive(String place, long size, String version, String choice, int members) {
  LoadedArchive withMembers(int count) {
    return new LoadedArchive(place, size, version, choice, count);
  }
}
