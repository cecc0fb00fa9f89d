package dev.skein.coordinator.jdbc;

import dev.skein.coordinator.Prepared;
import dev.skein.coordinator.values.ClientType;
import dev.skein.coordinator.values.JavaValues;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Field;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A parsed statement and the values of its parameters. Named parameters count in the order of their first use.
abstract class SkeinPreparedStatement extends SkeinStatement implements ParameterSetters {
    private static final Completion<SkeinPreparedStatement> COMPLETION = new Completion<>(SkeinPreparedStatement.class);

    private final Prepared script;
    private final Expr.@Nullable Literal[] values;

    SkeinPreparedStatement(SkeinConnection connection, Prepared script) {
        super(connection);
        this.script = script;
        this.values = new Expr.Literal[script.parameterNames().size()];
    }

    static SkeinPreparedStatement create(SkeinConnection connection, Prepared script) {
        return COMPLETION.create(connection, script);
    }

    @Override
    Call call(String sql) throws SQLException {
        throw Errors.invalid("A prepared statement runs only the SQL that it was made with");
    }

    private Call call() throws SQLException {
        List<Expr.Literal> given = new ArrayList<>();
        for (Expr.Literal value : values) {
            if (value == null) {
                throw Errors.invalid("The parameter $" + script.parameterNames().get(given.size()) + " has no value");
            }
            given.add(value);
        }
        return new Call(script, given);
    }

    @Override
    public boolean execute() throws SQLException {
        return run(call()) != null;
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        return query(call());
    }

    @Override
    public int executeUpdate() throws SQLException {
        return Math.toIntExact(executeLargeUpdate());
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        return update(call());
    }

    @Override
    public void addBatch() throws SQLException {
        addBatch(call());
    }

    /// Exact once every parameter has a value, since a value's type can change a column's.
    @Override
    public @Nullable ResultSetMetaData getMetaData() throws SQLException {
        requireOpen();
        Call call = Arrays.stream(values).allMatch(Objects::nonNull) ? call() : null;
        List<Field> columns = Errors.<@Nullable List<Field>>translating(
                () -> call == null ? script.shape().columns() : script.columns(call.values()));
        return columns == null || columns.isEmpty() ? null : new FieldsMetaData(columns);
    }

    @Override
    public ParameterMetaData getParameterMetaData() throws SQLException {
        requireOpen();
        return new FieldsMetaData(Errors.translating(script::shape).parameters());
    }

    @Override
    public void clearParameters() {
        Arrays.fill(values, null);
    }

    @Override
    public void setObject(int parameter, @Nullable Object value) throws SQLException {
        requireOpen();
        values[Errors.index(parameter, values.length, "parameter")] = Errors.translating(() -> JavaValues.toSql(value));
    }

    @Override
    public void setObject(int parameter, @Nullable Object value, int type) throws SQLException {
        setObject(parameter, value == null ? null : convert(value, type));
    }

    @Override
    public void setObject(int parameter, @Nullable Object value, int type, int scale) throws SQLException {
        Object converted = value == null ? null : convert(value, type);
        if (converted instanceof BigDecimal number) {
            setObject(parameter, number);
            converted = number.setScale(Math.clamp(scale, 0, Byte.MAX_VALUE), RoundingMode.HALF_UP);
        }
        setObject(parameter, converted);
    }

    @Override
    public void setObject(int parameter, @Nullable Object value, SQLType type) throws SQLException {
        setObject(parameter, value, type.getVendorTypeNumber());
    }

    @Override
    public void setObject(int parameter, @Nullable Object value, SQLType type, int scale) throws SQLException {
        setObject(parameter, value, type.getVendorTypeNumber(), scale);
    }

    private static Object convert(Object value, int code) throws SQLException {
        Class<?> wanted = switch (code) {
            case Types.NUMERIC -> BigDecimal.class;
            case Types.FLOAT -> Double.class;
            case Types.BIT -> Boolean.class;
            case Types.CHAR, Types.LONGVARCHAR, Types.NCHAR, Types.NVARCHAR, Types.LONGNVARCHAR -> String.class;
            case Types.OTHER -> Object.class;
            default ->
                ClientType.all().stream()
                        .filter(type -> type.code() == code)
                        .<Class<?>>map(ClientType::javaClass)
                        .findFirst()
                        .orElse(Object.class);
        };
        return Errors.translating(() -> {
            Expr.Literal own = JavaValues.toSql(value);
            return wanted == Object.class ? value : Conversions.convert(own.type(), own.value(), wanted);
        });
    }

    @Override
    public void setNull(int parameter, int type) throws SQLException {
        setObject(parameter, null);
    }

    @Override
    public void setNull(int parameter, int type, String typeName) throws SQLException {
        setObject(parameter, null);
    }
}
