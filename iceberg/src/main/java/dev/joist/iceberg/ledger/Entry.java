package dev.joist.iceberg.ledger;

/**
 * A file as it was when it was loaded.
 *
 * @param place the same for every spelling of its name
 * @param version its storage's mark of a change, such as a time
 */
public record Entry(String place, long size, String version, String digest) {}
