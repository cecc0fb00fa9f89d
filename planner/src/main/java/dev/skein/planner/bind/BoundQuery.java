package dev.skein.planner.bind;

import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import dev.skein.planner.algebra.RelTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;

/// A query's plan, and a name for each of its columns. Names may repeat.
public record BoundQuery(RelNode plan, List<String> names) {
    public List<Type> types() {
        return RelTypes.toTypes(plan.getRowType());
    }

    public List<Field> fields() {
        List<Type> types = types();
        return IntStream.range(0, names.size())
                .mapToObj(column -> new Field(names.get(column), types.get(column)))
                .toList();
    }

    /// Renames the first columns, and ignores names for which there is no column.
    BoundQuery renamed(List<String> first) {
        List<String> changed = new ArrayList<>(names);
        for (int column = 0; column < Math.min(first.size(), names.size()); column++) {
            changed.set(column, first.get(column));
        }
        return new BoundQuery(plan, List.copyOf(changed));
    }
}
