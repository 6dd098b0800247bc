/** What Joist's other modules are built on. It knows no types and no rules, and is not API. */
@NullMarked
package dev.joist.core;

import org.jspecify.annotations.NullMarked;
