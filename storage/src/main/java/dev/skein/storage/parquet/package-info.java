/// Reads the flat columns of Parquet files, a block of rows at a time, decoding only the pages that are asked for.
@NullMarked
package dev.skein.storage.parquet;

import org.jspecify.annotations.NullMarked;
