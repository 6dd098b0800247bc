package dev.joist.inference.scan;

/**
 * The faults of one file's records.
 *
 * @param hasFailed whether a fault was neither allowed nor set aside, so that the file cannot pass
 */
public record FileFaults(String file, boolean hasFailed, Counts counts) {}
