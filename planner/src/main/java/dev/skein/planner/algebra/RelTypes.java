package dev.skein.planner.algebra;

import dev.skein.core.type.Type;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/// Converts between Skein's types and Calcite's, without loss.
public final class RelTypes {
    /// Calcite has no 128-bit integer, so HUGEINT is the one decimal that Skein does not have.
    private static final int HUGEINT_PRECISION = Type.MAX_PRECISION + 1;

    private static final int MICROSECONDS = 6;

    static final RelDataTypeFactory FACTORY = new SqlTypeFactoryImpl(new TypeSystem()) {
        @Override
        public Charset getDefaultCharset() {
            return StandardCharsets.UTF_8;
        }

        @Override
        public @Nullable RelDataType leastRestrictive(List<RelDataType> types, SqlTypeMappingRule rule) {
            return types.getFirst() instanceof OpaqueType same ? same : super.leastRestrictive(types, rule);
        }
    };

    private static final Map<Type, RelDataType> CONVERTED = new ConcurrentHashMap<>();

    private RelTypes() {}

    /// The nullable Calcite type.
    public static RelDataType of(Type type) {
        if (type.isNested()) {
            // There is no end to such types, so they are not kept.
            return FACTORY.createTypeWithNullability(create(type), true);
        }
        return CONVERTED.computeIfAbsent(type, key -> FACTORY.createTypeWithNullability(create(key), true));
    }

    /// A row type. Repeated names get a suffix.
    public static RelDataType row(List<String> names, List<Type> types) {
        return FACTORY.createStructType(
                types.stream().map(RelTypes::of).toList(), SqlValidatorUtil.uniquify(names, true));
    }

    public static Type typeOf(RexNode expression) {
        return toType(expression.getType());
    }

    /// The types of a row type's fields.
    public static List<Type> toTypes(RelDataType row) {
        List<Type> types = new ArrayList<>(row.getFieldCount());
        for (RelDataTypeField field : row.getFieldList()) {
            types.add(toType(field.getType()));
        }
        return types;
    }

    public static Type toType(RelDataType type) {
        return switch (type.getSqlTypeName()) {
            case OTHER -> ((OpaqueType) type).type();
            case NULL -> Type.NULL;
            case BOOLEAN -> Type.BOOLEAN;
            case TINYINT -> Type.TINYINT;
            case SMALLINT -> Type.SMALLINT;
            case INTEGER -> Type.INTEGER;
            case BIGINT -> Type.BIGINT;
            case UTINYINT -> Type.UTINYINT;
            case USMALLINT -> Type.USMALLINT;
            case UINTEGER -> Type.UINTEGER;
            case UBIGINT -> Type.UBIGINT;
            case REAL -> Type.FLOAT;
            case DOUBLE -> Type.DOUBLE;
            case DECIMAL ->
                type.getPrecision() == HUGEINT_PRECISION
                        ? Type.HUGEINT
                        : Type.decimal(type.getPrecision(), type.getScale());
            case CHAR, VARCHAR -> Type.VARCHAR;
            case VARBINARY -> Type.BLOB;
            case DATE -> Type.DATE;
            case TIME -> Type.TIME;
            case TIMESTAMP -> Type.TIMESTAMP;
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> Type.TIMESTAMPTZ;
            case INTERVAL_DAY_SECOND -> Type.INTERVAL;
            default -> throw new IllegalArgumentException("No Skein type for " + type);
        };
    }

    private static RelDataType create(Type type) {
        return switch (type.kind()) {
            case NULL, BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, UTINYINT, USMALLINT, UINTEGER, UBIGINT ->
                namesake(type);
            case DOUBLE, VARCHAR, DATE -> namesake(type);
            case HUGEINT -> FACTORY.createSqlType(SqlTypeName.DECIMAL, HUGEINT_PRECISION, 0);
            case DECIMAL -> FACTORY.createSqlType(SqlTypeName.DECIMAL, type.precision(), type.scale());
            case UUID, JSON, LIST, STRUCT, MAP -> new OpaqueType(type);
            case FLOAT -> FACTORY.createSqlType(SqlTypeName.REAL);
            case BLOB -> FACTORY.createSqlType(SqlTypeName.VARBINARY);
            case TIME -> FACTORY.createSqlType(SqlTypeName.TIME, MICROSECONDS);
            case TIMESTAMP -> FACTORY.createSqlType(SqlTypeName.TIMESTAMP, MICROSECONDS);
            case TIMESTAMPTZ -> FACTORY.createSqlType(SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE, MICROSECONDS);
            case INTERVAL ->
                FACTORY.createSqlIntervalType(
                        new SqlIntervalQualifier(TimeUnit.DAY, TimeUnit.SECOND, SqlParserPos.ZERO));
        };
    }

    private static RelDataType namesake(Type type) {
        return FACTORY.createSqlType(SqlTypeName.valueOf(type.kind().name()));
    }

    /// Calcite's default silently narrows decimals to 19 digits and timestamps to milliseconds.
    private static final class TypeSystem extends RelDataTypeSystemImpl {
        @Override
        public int getMaxPrecision(SqlTypeName name) {
            return switch (name) {
                case DECIMAL -> HUGEINT_PRECISION;
                case TIME, TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> MICROSECONDS;
                default -> super.getMaxPrecision(name);
            };
        }

        @Override
        public int getMaxScale(SqlTypeName name) {
            return name == SqlTypeName.DECIMAL ? Type.MAX_PRECISION : super.getMaxScale(name);
        }
    }
}
