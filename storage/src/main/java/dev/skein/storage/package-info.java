/// Tables as the engine reads them: blocks of rows, whose columns come from the cache or from a file.
@NullMarked
package dev.skein.storage;

import org.jspecify.annotations.NullMarked;
