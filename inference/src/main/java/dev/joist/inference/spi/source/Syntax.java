package dev.joist.inference.spi.source;

import java.io.Serializable;
import java.util.List;

/**
 * How records are written.
 *
 * @param recordsPath the keys down to the list of records; empty if the records are at the top
 * @param relaxed whether more than strict JSON is taken
 */
public record Syntax(List<String> recordsPath, boolean relaxed) implements Serializable {}
