package dev.skein.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SequencedMap;

/// A benchmark's tables and queries, at one scale.
public interface Suite {
    List<String> tables();

    /// By name, which is a number, with a letter after it for each part of a query that has two.
    SequencedMap<String, String> queries();

    /// Makes each `NAME.parquet` that `folder` lacks, as DuckDB writes Parquet by default.
    void generate(Path folder) throws IOException;

    /// Says what the tables in `folder` are, and refuses those of another scale. They are views in `duckDb`.
    String describe(DuckDb duckDb, Path folder);
}
