/// Finds a column chunk's pages, and brings them into memory checked and decompressed.
@NullMarked
package dev.skein.storage.parquet.page;

import org.jspecify.annotations.NullMarked;
