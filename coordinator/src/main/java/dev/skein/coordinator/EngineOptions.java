package dev.skein.coordinator;

import com.sun.management.OperatingSystemMXBean;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What an engine is started with.
///
/// @param data the folder whose files are tables
/// @param cache the most of `memory` that the column cache may fill
/// @param timeout how long one query may take; zero for no limit
/// @param queryOnly whether to refuse everything but queries over the catalog's tables
public record EngineOptions(
        @Nullable Path data, int threads, long memory, long cache, Duration timeout, boolean queryOnly) {
    public static final List<String> KEYS = List.of("data", "threads", "memory", "cache", "timeout", "query-only");

    private static final int MAX_THREADS = 1024;
    private static final long MIN_MEMORY = 1 << 20;

    /// Reads options by the names that the command gives them. Fails with INVALID_INPUT.
    public static EngineOptions parse(Map<String, String> options) {
        for (String key : options.keySet()) {
            if (!KEYS.contains(key)) {
                throw invalid("Unknown option \"%s\". The options are %s".formatted(key, String.join(", ", KEYS)));
            }
        }
        String data = options.get("data");
        String threads = options.get("threads");
        String memory = options.get("memory");
        String cache = options.get("cache");
        long memoryBytes = memory == null ? defaultMemory() : OptionValues.bytes("memory", memory);
        if (memoryBytes < MIN_MEMORY) {
            throw invalid("memory must be at least 1m, not \"%s\"".formatted(memory));
        }
        return new EngineOptions(
                data == null ? null : folder(data),
                threads == null
                        ? Runtime.getRuntime().availableProcessors()
                        : (int) OptionValues.integer("threads", threads, 1, MAX_THREADS),
                memoryBytes,
                cache == null ? memoryBytes : Math.min(memoryBytes, OptionValues.bytes("cache", cache)),
                OptionValues.duration("timeout", options.getOrDefault("timeout", "0")),
                OptionValues.flag("query-only", options.getOrDefault("query-only", "false")));
    }

    private static Path folder(String text) {
        Path folder = OptionValues.path("data", text);
        if (!Files.isDirectory(folder)) {
            throw invalid("data must be a folder, and \"%s\" is not one".formatted(text));
        }
        return folder;
    }

    /// The bean reports a container's limit where there is one.
    private static long defaultMemory() {
        return ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize() / 10 * 6;
    }

    private static SkeinException invalid(String message) {
        return new SkeinException(ErrorCode.INVALID_INPUT, message);
    }
}
