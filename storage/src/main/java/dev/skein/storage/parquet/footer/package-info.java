/// Reads a Parquet footer, checks it, and keeps what scans need of it in a few arrays a column.
@NullMarked
package dev.skein.storage.parquet.footer;

import org.jspecify.annotations.NullMarked;
