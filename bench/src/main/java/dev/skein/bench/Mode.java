package dev.skein.bench;

import java.util.Locale;

/// A column of the report.
enum Mode {
    /// Each query's first run, one after the other, in a new server.
    FIRST,
    /// The same server, after the warm-up.
    WARM,
    /// A server with `--cache 0`, after the warm-up.
    CACHE_OFF,
    DUCKDB_PARQUET,
    DUCKDB_TABLES;

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
