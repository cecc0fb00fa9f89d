package dev.skein.functions.time;

import dev.skein.functions.define.Calls;
import dev.skein.functions.define.Prepared;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Moves between instants and the clocks of named zones. A clock time that occurs twice is the later instant, and one
/// that is skipped moves forward.
public final class Zones {
    private static final Map<String, String> NAMES = names();

    private Zones() {}

    static Prepared<ZoneId> prepared() {
        return new Prepared<>(Zones::require);
    }

    static @Nullable ZoneId named(String name) {
        String known = NAMES.get(name.toLowerCase(Locale.ROOT));
        try {
            boolean offset = name.startsWith("UTC+") || name.startsWith("UTC-");
            return known != null ? ZoneId.of(known) : offset ? ZoneId.of(name) : null;
        } catch (DateTimeException _) {
            return null;
        }
    }

    static ZoneId require(String name) {
        ZoneId zone = named(name);
        if (zone == null) {
            throw Calls.invalid("There is no time zone named '" + name + "'. Write one such as 'Europe/Paris'");
        }
        return zone;
    }

    public static long toClock(byte[] name, int at, int size, long instant, Prepared<ZoneId> zones) {
        return clock(zones.get(name, at, size), instant);
    }

    public static long toInstant(byte[] name, int at, int size, long clock, Prepared<ZoneId> zones) {
        return instant(zones.get(name, at, size), clock);
    }

    static long clock(ZoneId zone, long instant) {
        Instant second = Instant.ofEpochSecond(Math.floorDiv(instant, Civil.SECOND));
        return TimeArithmetic.addInterval(
                instant, 0, zone.getRules().getOffset(second).getTotalSeconds() * Civil.SECOND);
    }

    static long instant(ZoneId zone, long clock) {
        long second = Math.floorDiv(clock, Civil.SECOND);
        var local = LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC);
        long shift = local.atZone(zone).withLaterOffsetAtOverlap().toEpochSecond() - second;
        return TimeArithmetic.addInterval(clock, 0, shift * Civil.SECOND);
    }

    private static Map<String, String> names() {
        Map<String, String> names = new HashMap<>();
        ZoneId.SHORT_IDS.forEach((alias, name) -> names.put(alias.toLowerCase(Locale.ROOT), name));
        ZoneId.getAvailableZoneIds().forEach(name -> names.put(name.toLowerCase(Locale.ROOT), name));
        return names;
    }
}
