/**
 * Encodes a row's primary key and order-by value as bytes. The order-by value decides which of the
 * rows with the same key is kept. The format must not change, because tables persist these bytes in
 * their record of past loads.
 */
@NullMarked
package dev.joist.converter.key;

import org.jspecify.annotations.NullMarked;
