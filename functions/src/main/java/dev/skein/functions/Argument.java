package dev.skein.functions;

import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import org.jspecify.annotations.Nullable;

/// An argument, as overload resolution sees it. `literal` is the value of a bare literal, which fits more types than
/// a column does: `1` fits TINYINT, and `'1995-01-01'` fits DATE.
public record Argument(Type type, @Nullable Value literal) {}
