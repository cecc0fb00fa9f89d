package dev.skein.functions;

import dev.skein.core.type.Type;
import java.util.List;

/// A resolved call: the function's canonical name, the types its arguments must be cast to, and its result type.
public record Signature(String name, List<Type> parameters, Type result) {}
