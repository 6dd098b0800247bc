/** Times the {@code joist} command beside DuckDB, on seeded workloads, and prints the ratios. */
@NullMarked
package dev.joist.benchmarks;

import org.jspecify.annotations.NullMarked;
