/**
 * What a user can ask of the rows of a whole data set: that they are unique, refer to rows that
 * exist, are enough, and are fresh.
 */
@NullMarked
package dev.joist.converter.expectation;

import org.jspecify.annotations.NullMarked;
