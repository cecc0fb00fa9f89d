/// Local files: which version of one is there, and reading that version and no other.
@NullMarked
package dev.skein.storage.file;

import org.jspecify.annotations.NullMarked;
