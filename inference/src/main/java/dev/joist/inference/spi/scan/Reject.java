package dev.joist.inference.spi.scan;

import dev.joist.inference.spi.shape.Sighting;

/**
 * A record that was set aside, for its first fault.
 *
 * @param where its start
 * @param end the offset in its chunk after its text
 */
public record Reject(Sighting where, int end, Charge charge) {}
