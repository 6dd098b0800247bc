/**
 * Makes the packages that need no Java: an archive, a Python wheel and a container image. Each has
 * the same {@link dev.joist.packager.Installation}. The build runs this code, and no package has
 * it.
 */
@NullMarked
package dev.joist.packager;

import org.jspecify.annotations.NullMarked;
