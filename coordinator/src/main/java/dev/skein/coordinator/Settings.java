package dev.skein.coordinator;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.vector.Batch;
import dev.skein.operators.ExecutionOptions;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// What SET changes in a session. No setting changes an answer.
record Settings(int batchRows, long fuseAfterRows, boolean optimizer) {
    static final Settings DEFAULT =
            new Settings(ExecutionOptions.DEFAULT.batchRows(), ExecutionOptions.DEFAULT.fuseAfterRows(), true);

    /// A null `value` restores the default.
    Settings with(String name, @Nullable String value) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "batch_rows" ->
                new Settings(
                        value == null ? DEFAULT.batchRows : (int) OptionValues.integer(name, value, 1, Batch.MAX_ROWS),
                        fuseAfterRows,
                        optimizer);
            case "fuse_after_rows" ->
                new Settings(
                        batchRows,
                        value == null ? DEFAULT.fuseAfterRows : OptionValues.integer(name, value, 0, Long.MAX_VALUE),
                        optimizer);
            case "optimizer" -> new Settings(batchRows, fuseAfterRows, value == null || OptionValues.flag(name, value));
            default ->
                throw new SkeinException(
                        ErrorCode.UNSUPPORTED,
                        "There is no setting \"%s\". The settings are batch_rows, fuse_after_rows and optimizer"
                                .formatted(name));
        };
    }

    ExecutionOptions execution(boolean profile) {
        return new ExecutionOptions(batchRows, fuseAfterRows, profile);
    }
}
