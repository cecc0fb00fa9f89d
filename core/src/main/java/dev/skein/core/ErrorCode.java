package dev.skein.core;

/// Why a statement failed. The names are the same on every interface.
public enum ErrorCode {
    SYNTAX,
    BINDER,
    UNSUPPORTED,
    CONVERSION,
    OVERFLOW,
    INVALID_INPUT,
    NOT_ALLOWED,
    LIMIT_EXCEEDED,
    OUT_OF_MEMORY,
    TIMEOUT,
    CANCELLED,
    IO,
    WORKER_LOST,
    /// Always a bug in Skein: no input may cause it.
    INTERNAL
}
