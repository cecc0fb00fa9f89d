/// Writes flat Parquet files.
@NullMarked
package dev.skein.storage.parquet.write;

import org.jspecify.annotations.NullMarked;
