/// Bulk decoders for Parquet's encodings and codecs. They trust nothing that they read, and write only as many values
/// as they are asked for. Their input must be followed by a block's padding, since they load whole words.
@NullMarked
package dev.skein.storage.parquet.encoding;

import org.jspecify.annotations.NullMarked;
