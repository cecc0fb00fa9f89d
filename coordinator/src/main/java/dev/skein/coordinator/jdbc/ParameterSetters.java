package dev.skein.coordinator.jdbc;

import dev.skein.coordinator.values.LegacyTimes;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/// Each setter for one class of value, in terms of `setObject`.
interface ParameterSetters extends PreparedStatement {
    private void setLegacy(int parameter, java.util.@Nullable Date value, @Nullable Calendar zone) throws SQLException {
        setObject(parameter, value == null ? null : Errors.translating(() -> LegacyTimes.toLocal(value, zone)));
    }

    @Override
    default void setBoolean(int parameter, boolean value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    default void setByte(int parameter, byte value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    default void setShort(int parameter, short value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    default void setInt(int parameter, int value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    default void setLong(int parameter, long value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    default void setFloat(int parameter, float value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    default void setDouble(int parameter, double value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    default void setBigDecimal(int parameter, @Nullable BigDecimal value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    default void setString(int parameter, @Nullable String value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    default void setNString(int parameter, @Nullable String value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    default void setBytes(int parameter, byte @Nullable [] value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    default void setDate(int parameter, @Nullable Date value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    default void setTime(int parameter, @Nullable Time value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    default void setTimestamp(int parameter, @Nullable Timestamp value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    default void setDate(int parameter, @Nullable Date value, @Nullable Calendar zone) throws SQLException {
        setLegacy(parameter, value, zone);
    }

    @Override
    default void setTime(int parameter, @Nullable Time value, @Nullable Calendar zone) throws SQLException {
        setLegacy(parameter, value, zone);
    }

    @Override
    default void setTimestamp(int parameter, @Nullable Timestamp value, @Nullable Calendar zone) throws SQLException {
        setLegacy(parameter, value, zone);
    }
}
