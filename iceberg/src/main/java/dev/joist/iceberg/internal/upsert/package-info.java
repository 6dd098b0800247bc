/**
 * Implements upserts: finds the stored rows that new records replace, and writes position deletes
 * for them.
 */
@NullMarked
package dev.joist.iceberg.internal.upsert;

import org.jspecify.annotations.NullMarked;
