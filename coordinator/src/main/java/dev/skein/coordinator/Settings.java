package dev.skein.coordinator;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.vector.Batch;
import dev.skein.operators.ExecutionOptions;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// What SET changes in a session. No setting changes an answer.
record Settings(int batchRows, long fuseAfterRows, boolean optimizer, boolean forceDistribution) {
    static final Settings DEFAULT =
            new Settings(ExecutionOptions.DEFAULT.batchRows(), ExecutionOptions.DEFAULT.fuseAfterRows(), true, false);

    /// A null `value` restores the default.
    Settings with(String name, @Nullable String value) {
        int rows = batchRows;
        long fuse = fuseAfterRows;
        boolean optimize = optimizer;
        boolean force = forceDistribution;
        switch (name.toLowerCase(Locale.ROOT)) {
            case "batch_rows" ->
                rows = value == null ? DEFAULT.batchRows : (int) OptionValues.integer(name, value, 1, Batch.MAX_ROWS);
            case "fuse_after_rows" ->
                fuse = value == null ? DEFAULT.fuseAfterRows : OptionValues.integer(name, value, 0, Long.MAX_VALUE);
            case "optimizer" -> optimize = value == null || OptionValues.flag(name, value);
            case "force_distribution" -> force = value != null && OptionValues.flag(name, value);
            default ->
                throw new SkeinException(
                        ErrorCode.UNSUPPORTED,
                        "There is no setting \"" + name + "\". The settings are batch_rows, force_distribution,"
                                + " fuse_after_rows and optimizer");
        }
        return new Settings(rows, fuse, optimize, force);
    }

    ExecutionOptions execution(boolean profile) {
        return new ExecutionOptions(batchRows, fuseAfterRows, profile);
    }
}
