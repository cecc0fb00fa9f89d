package dev.skein.planner.algebra;

import dev.skein.core.type.Type;
import org.apache.calcite.sql.type.AbstractSqlType;
import org.apache.calcite.sql.type.SqlTypeName;

/// A type of which Calcite knows only the name, so that no rule looks inside its values. Always nullable.
final class OpaqueType extends AbstractSqlType {
    private final Type type;

    OpaqueType(Type type) {
        super(SqlTypeName.OTHER, true, null);
        this.type = type;
        computeDigest();
    }

    Type type() {
        return type;
    }

    @Override
    protected void generateTypeString(StringBuilder text, boolean withDetail) {
        text.append("SKEIN ").append(type);
    }
}
