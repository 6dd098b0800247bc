/**
 * The foundation of Joist's other modules. It knows nothing of column types or validation rules,
 * and is not public API.
 */
@NullMarked
package dev.joist.core;

import org.jspecify.annotations.NullMarked;
