package dev.skein.coordinator.jdbc;

import dev.skein.coordinator.values.ClientType;
import dev.skein.core.type.Field;
import java.sql.ParameterMetaData;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;

/// Describes a result's columns or a statement's parameters, of which JDBC asks the same things.
final class FieldsMetaData extends JdbcObject implements ResultSetMetaData, ParameterMetaData {
    /// For a sign, a point and a leading zero.
    private static final int PUNCTUATION = 3;

    private final List<Field> fields;

    FieldsMetaData(List<Field> fields) {
        this.fields = fields;
    }

    private Field field(int position) throws SQLException {
        return fields.get(Errors.index(position, fields.size(), "column or parameter"));
    }

    private ClientType type(int position) throws SQLException {
        return ClientType.of(field(position).type());
    }

    @Override
    public int getColumnCount() {
        return fields.size();
    }

    @Override
    public int getParameterCount() {
        return fields.size();
    }

    @Override
    public String getColumnName(int position) throws SQLException {
        return field(position).name();
    }

    @Override
    public String getColumnLabel(int position) throws SQLException {
        return getColumnName(position);
    }

    @Override
    public int getColumnType(int position) throws SQLException {
        return type(position).code();
    }

    @Override
    public int getParameterType(int position) throws SQLException {
        return getColumnType(position);
    }

    @Override
    public String getColumnTypeName(int position) throws SQLException {
        return ClientType.nameOf(field(position));
    }

    @Override
    public String getParameterTypeName(int position) throws SQLException {
        return getColumnTypeName(position);
    }

    @Override
    public String getColumnClassName(int position) throws SQLException {
        return type(position).javaClass().getName();
    }

    @Override
    public String getParameterClassName(int position) throws SQLException {
        return getColumnClassName(position);
    }

    @Override
    public int getPrecision(int position) throws SQLException {
        return type(position).size();
    }

    @Override
    public int getScale(int position) throws SQLException {
        return type(position).scale();
    }

    @Override
    public int getColumnDisplaySize(int position) throws SQLException {
        return getPrecision(position) + (field(position).type().isNumeric() ? PUNCTUATION : 0);
    }

    @Override
    public boolean isSigned(int position) throws SQLException {
        return type(position).isSigned();
    }

    @Override
    public boolean isCaseSensitive(int position) throws SQLException {
        return type(position).isText();
    }

    @Override
    public int isNullable(int position) {
        return columnNullable;
    }

    @Override
    public int getParameterMode(int position) {
        return parameterModeIn;
    }

    @Override
    public boolean isSearchable(int position) {
        return true;
    }

    @Override
    public boolean isReadOnly(int position) {
        return true;
    }

    @Override
    public boolean isWritable(int position) {
        return false;
    }

    @Override
    public boolean isDefinitelyWritable(int position) {
        return false;
    }

    @Override
    public boolean isAutoIncrement(int position) {
        return false;
    }

    @Override
    public boolean isCurrency(int position) {
        return false;
    }

    @Override
    public String getCatalogName(int position) {
        return "";
    }

    @Override
    public String getSchemaName(int position) {
        return "";
    }

    @Override
    public String getTableName(int position) {
        return "";
    }
}
