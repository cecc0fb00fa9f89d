package dev.skein.core.type;

/// How the values of a type are held in vectors.
public enum Layout {
    /// A `LongVector`.
    LONG,
    /// A `DoubleVector`.
    DOUBLE,
    /// 128 bits: a `WideVector`, or a `LongVector` when every value of the batch fits in 64 bits.
    WIDE,
    /// A `BytesVector` or a `DictionaryVector`.
    BYTES
}
