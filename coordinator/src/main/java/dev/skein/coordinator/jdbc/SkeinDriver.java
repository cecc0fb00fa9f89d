package dev.skein.coordinator.jdbc;

import dev.skein.coordinator.EngineOptions;
import dev.skein.coordinator.Metadata;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/// The driver for `jdbc:skein:[DATA][;option=value…]`, which runs Skein in the caller's process. Options are those of
/// [dev.skein.coordinator.Skein#open(Map)], and the URL's win over properties.
public final class SkeinDriver implements Driver {
    private static final String PREFIX = "jdbc:skein:";

    static {
        try {
            DriverManager.registerDriver(new SkeinDriver());
        } catch (SQLException failure) {
            throw new ExceptionInInitializerError(failure);
        }
    }

    @Override
    public boolean acceptsURL(@Nullable String url) {
        return url != null && url.startsWith(PREFIX);
    }

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        Map<String, String> options = options(url, properties);
        return Errors.translating(() -> SkeinConnection.open(url, EngineOptions.parse(options)));
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(@Nullable String url, @Nullable Properties properties) {
        return EngineOptions.KEYS.stream()
                .map(key -> new DriverPropertyInfo(key, properties == null ? null : properties.getProperty(key)))
                .toArray(DriverPropertyInfo[]::new);
    }

    @Override
    public int getMajorVersion() {
        return versionPart(0);
    }

    @Override
    public int getMinorVersion() {
        return versionPart(1);
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw (SQLFeatureNotSupportedException) Errors.unsupported("Driver.getParentLogger");
    }

    static int versionPart(int part) {
        return Integer.parseInt(Metadata.VERSION.split("\\.", -1)[part]);
    }

    private static Map<String, String> options(String url, @Nullable Properties properties) throws SQLException {
        Map<String, String> options = new HashMap<>();
        if (properties != null) {
            properties.stringPropertyNames().forEach(key -> options.put(key, properties.getProperty(key)));
            properties.forEach((key, value) -> options.put(key.toString(), value.toString()));
        }
        String[] parts = url.substring(PREFIX.length()).split(";", -1);
        if (parts[0].startsWith("//")) {
            throw Errors.invalid("jdbc:skein: runs Skein in this process. For a server, use jdbc:arrow-flight-sql://");
        }
        if (!parts[0].isEmpty()) {
            options.put("data", parts[0]);
        }
        for (int index = 1; index < parts.length; index++) {
            String[] option = parts[index].split("=", 2);
            if (option.length == 2) {
                options.put(option[0].strip(), option[1]);
            } else if (!option[0].isBlank()) {
                throw Errors.invalid("Write an option in the URL as ;name=value, not as ;" + option[0]);
            }
        }
        // Tools and pools send these whether or not a database has users.
        options.remove("user");
        options.remove("password");
        return options;
    }
}
