package dev.joist.iceberg.internal.ledger;

/**
 * An archive whose selected members have all been loaded into a table.
 *
 * @param choice the globs that selected the members
 */
public record LoadedArchive(String place, long size, String version, String choice, int members) {
  LoadedArchive withMembers(int count) {
    return new LoadedArchive(place, size, version, choice, count);
  }
}
