package dev.joist.inference.scan;

/**
 * Where a record first came from. For a record in a rejects file, that is not the file being read.
 *
 * @param added the fields that the file's directories gave the record
 */
record RecordSource(String file, long line, PathFields added) {}
