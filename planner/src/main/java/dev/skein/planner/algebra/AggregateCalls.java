package dev.skein.planner.algebra;

import dev.skein.core.type.Type;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.Optionality;

/// Aggregate calls. `count` is Calcite's own, because decorrelation must know that it gives 0 for no rows; Calcite
/// knows nothing of the others.
public final class AggregateCalls {
    public static final int NO_FILTER = -1;

    private static final RelDataType COUNT_TYPE = RelTypes.FACTORY.createSqlType(SqlTypeName.BIGINT);

    private AggregateCalls() {}

    /// `name` and `result` are a resolved signature's. `filter` is a column made by [Calls#isTrue], or [#NO_FILTER].
    public static AggregateCall of(String name, Type result, List<Integer> arguments, boolean distinct, int filter) {
        boolean count = name.equals("count");
        return AggregateCall.create(
                SqlParserPos.ZERO,
                count ? SqlStdOperatorTable.COUNT : new Opaque(name, result),
                distinct,
                false,
                false,
                List.of(),
                arguments,
                filter,
                null,
                RelCollations.EMPTY,
                count ? COUNT_TYPE : RelTypes.of(result),
                null);
    }

    /// The function's name in the registry.
    public static String name(AggregateCall call) {
        return call.getAggregation().getName().toLowerCase(Locale.ROOT);
    }

    private static final class Opaque extends SqlAggFunction {
        Opaque(String name, Type result) {
            super(
                    name,
                    null,
                    SqlKind.OTHER_FUNCTION,
                    ReturnTypes.explicit(RelTypes.of(result)),
                    null,
                    null,
                    SqlFunctionCategory.SYSTEM,
                    false,
                    false,
                    Optionality.FORBIDDEN);
        }
    }
}
