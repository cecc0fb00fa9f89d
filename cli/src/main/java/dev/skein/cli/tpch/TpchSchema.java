package dev.skein.cli.tpch;

import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.util.List;

/// Gives the generator's columns the types of the TPC-H specification.
public final class TpchSchema {
    private TpchSchema() {}

    public static List<Field> fields(TpchTable<?> table) {
        return table.getColumns().stream()
                .map(column -> new Field(column.getColumnName(), type(column)))
                .toList();
    }

    /// The physical value of a column that is not text: a key, a count, days since 1970, or hundredths.
    public static <E extends TpchEntity> long number(TpchColumn<E> column, E row) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> column.getIdentifier(row);
            case INTEGER -> column.getInteger(row);
            case DATE -> column.getDate(row);
            // The generator holds hundredths and divides them by 100, so rounding gives them back exactly.
            case DOUBLE -> Math.round(column.getDouble(row) * 100);
            case VARCHAR -> throw new IllegalArgumentException(column.getColumnName() + " is text");
        };
    }

    private static Type type(TpchColumn<?> column) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> Type.BIGINT;
            case INTEGER -> Type.INTEGER;
            case DATE -> Type.DATE;
            case DOUBLE -> Type.decimal(15, 2);
            case VARCHAR -> Type.VARCHAR;
        };
    }
}
