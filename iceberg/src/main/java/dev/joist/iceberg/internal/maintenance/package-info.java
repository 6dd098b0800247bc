/**
 * Looks after a table and its ledger: compacts them, expires their snapshots, and deletes the files
 * that they no longer need.
 */
@NullMarked
package dev.joist.iceberg.internal.maintenance;

import org.jspecify.annotations.NullMarked;
