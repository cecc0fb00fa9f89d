package dev.skein.coordinator;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Reads the values of options and settings. A bad one fails with INVALID_INPUT, and says what was expected.
public final class OptionValues {
    private static final Pattern SIZE = Pattern.compile("(\\d{1,18}(?:\\.\\d{1,9})?) ?(?:([kmgt])(?:i|i?b)?|b)?");
    private static final Pattern DURATION = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?) ?(ms|s|m|h)?");

    private OptionValues() {}

    /// Units are powers of 1,024, however they are spelled: `4g`, `4GB`, `4Gi`.
    public static long bytes(String name, String text) {
        Matcher size = SIZE.matcher(normalize(text));
        if (size.matches()) {
            int power = size.group(2) == null ? 0 : 1 + "kmgt".indexOf(size.group(2));
            double bytes = Math.scalb(Double.parseDouble(size.group(1)), 10 * power);
            if (bytes <= 0x1p60) {
                return (long) bytes;
            }
        }
        throw invalid(name, "a size such as 512m or 4g", text);
    }

    /// A bare number counts seconds.
    public static Duration duration(String name, String text) {
        Matcher duration = DURATION.matcher(normalize(text));
        if (!duration.matches()) {
            throw invalid(name, "a duration such as 500ms, 30s or 5m", text);
        }
        long unitMillis = switch (duration.group(2)) {
            case "ms" -> 1;
            case "m" -> 60_000;
            case "h" -> 3_600_000;
            case null, default -> 1000;
        };
        return Duration.ofMillis((long) Math.ceil(Double.parseDouble(duration.group(1)) * unitMillis));
    }

    public static long integer(String name, String text, long min, long max) {
        String expected = "a whole number from %d to %d".formatted(min, max);
        try {
            long value = Long.parseLong(text.strip());
            if (value < min || value > max) {
                throw invalid(name, expected, text);
            }
            return value;
        } catch (NumberFormatException _) {
            throw invalid(name, expected, text);
        }
    }

    public static boolean flag(String name, String text) {
        return switch (normalize(text)) {
            case "true", "on", "yes", "1" -> true;
            case "false", "off", "no", "0" -> false;
            default -> throw invalid(name, "true or false", text);
        };
    }

    public static Path path(String name, String text) {
        if (text.isEmpty() || text.indexOf('\0') >= 0) {
            throw invalid(name, "a path", text);
        }
        return Path.of(text);
    }

    public static SkeinException invalid(String name, String expected, String text) {
        return new SkeinException(ErrorCode.INVALID_INPUT, "%s must be %s, not \"%s\"".formatted(name, expected, text));
    }

    private static String normalize(String text) {
        return text.strip().toLowerCase(Locale.ROOT);
    }
}
