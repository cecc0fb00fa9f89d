/// Tables made of files: which versions are known, how their columns merge, and where their chunks come from.
@NullMarked
package dev.skein.storage.table;

import org.jspecify.annotations.NullMarked;
