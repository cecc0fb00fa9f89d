/// Finds the files behind a table's name or a path, within what a statement may read.
@NullMarked
package dev.skein.coordinator.files;

import org.jspecify.annotations.NullMarked;
