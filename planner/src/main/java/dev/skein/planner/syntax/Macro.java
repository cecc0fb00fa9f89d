package dev.skein.planner.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A stored expression or query with parameters. A use of it is replaced by the body of the overload that fits.
public record Macro(String name, List<Overload> overloads) {
    /// The body is an `expression` or, in a table macro, a `query`.
    public record Overload(
            List<Parameter> parameters,
            @Nullable Expression expression,
            @Nullable Query query) {}

    public record Parameter(
            String name,
            Expression.@Nullable TypeName type,
            @Nullable Expression byDefault) {}

    public boolean givesTable() {
        return overloads.getFirst().query() != null;
    }
}
