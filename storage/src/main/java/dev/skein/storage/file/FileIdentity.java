package dev.skein.storage.file;

import dev.skein.core.plan.TableSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/// One version of a file. `changed` is the inode's change time, which no program can set back; where there is none, it
/// repeats `modified`.
public record FileIdentity(
        Path path,
        long size,
        Instant modified,
        Instant changed,
        @Nullable Object key) {
    private static final String COMMON = "size,lastModifiedTime,fileKey,isRegularFile";
    /// Kernels stamp files from a clock that ticks at least every 10 ms; some file systems keep only even seconds.
    private static final Duration FINE_TICK = Duration.ofMillis(20);
    private static final Duration COARSE_TICK = Duration.ofSeconds(2).plus(FINE_TICK);

    /// The version that is there now.
    public static FileIdentity of(Path path) {
        boolean unix = path.getFileSystem().supportedFileAttributeViews().contains("unix");
        Map<String, Object> attributes;
        try {
            attributes = Files.readAttributes(path, unix ? "unix:ctime," + COMMON : COMMON);
        } catch (IOException failure) {
            throw FileErrors.unreadable(path, failure);
        }
        if (!Boolean.TRUE.equals(attributes.get("isRegularFile"))) {
            throw FileErrors.unreadable(path, "it is not a regular file");
        }
        FileTime modified = (FileTime) Objects.requireNonNull(attributes.get("lastModifiedTime"));
        FileTime changed = (FileTime) attributes.getOrDefault("ctime", modified);
        long size = (Long) Objects.requireNonNull(attributes.get("size"));
        return new FileIdentity(path, size, modified.toInstant(), changed.toInstant(), attributes.get("fileKey"));
    }

    /// Waits until a further write would get a later time stamp. Two writes within one tick of the file system's clock
    /// look alike, so nothing may be read and remembered of a file before its tick is over.
    public void awaitSettled() {
        Duration tick = changed.equals(changed.truncatedTo(ChronoUnit.SECONDS)) ? COARSE_TICK : FINE_TICK;
        Duration age = Duration.between(changed, Instant.now());
        if (age.abs().compareTo(tick) < 0) {
            long deadline = System.nanoTime() + tick.minus(age).toNanos();
            for (long left = deadline - System.nanoTime(); left > 0; left = deadline - System.nanoTime()) {
                LockSupport.parkNanos(left);
            }
        }
    }

    /// Fails with IO unless this version is still the one that is there.
    public void requireCurrent() {
        if (!equals(of(path))) {
            throw FileErrors.changed(path);
        }
    }

    /// Leaves the file key out, because machines that share a file see it on different devices.
    public TableSpec.FileVersion version() {
        return new TableSpec.FileVersion(path.toString(), size, stamp(modified) + "/" + stamp(changed));
    }

    private static String stamp(Instant time) {
        return time.getEpochSecond() + ":" + time.getNano();
    }
}
