package dev.skein.core.type;

/// A named column.
public record Field(String name, Type type) {}
