package dev.skein.functions.define;

import dev.skein.core.type.Value;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Compiles a text argument, such as a pattern or a format, that is usually the same in every row. Thread-safe.
public final class Prepared<T> {
    private static final int MAX_KEPT = 256;

    private final Function<String, T> compiler;
    private final Map<Value.Bytes, Entry<T>> kept = new ConcurrentHashMap<>();
    private volatile @Nullable Entry<T> last;

    private record Entry<T>(Value.Bytes source, T compiled) {}

    public Prepared(Function<String, T> compiler) {
        this.compiler = compiler;
    }

    public T get(byte[] data, int start, int length) {
        Entry<T> entry = last;
        if (entry == null
                || !Arrays.equals(entry.source.value(), 0, entry.source.value().length, data, start, start + length)) {
            if (kept.size() >= MAX_KEPT) {
                kept.clear();
            }
            entry = kept.computeIfAbsent(
                    new Value.Bytes(Arrays.copyOfRange(data, start, start + length)),
                    source -> new Entry<>(source, compiler.apply(source.toString())));
            last = entry;
        }
        return entry.compiled;
    }
}
