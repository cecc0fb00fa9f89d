package dev.skein.functions.text;

import static dev.skein.core.type.Type.BIGINT;
import static dev.skein.core.type.Type.BLOB;
import static dev.skein.core.type.Type.HUGEINT;
import static dev.skein.core.type.Type.INTEGER;
import static dev.skein.core.type.Type.UBIGINT;
import static dev.skein.core.type.Type.VARCHAR;
import static dev.skein.functions.define.Implementation.Trait.CAN_FAIL;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.functions.define.Calls;
import dev.skein.functions.define.Definition;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Implementation.Trait;
import dev.skein.functions.define.Overload.Implementer;
import dev.skein.functions.define.Result;
import dev.skein.functions.define.TextBuilder;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/// Digests, and the spellings of bytes and numbers as text.
public final class Encodings {
    private static final String DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

    private Encodings() {}

    public static Family functions() {
        var family = new Family("Blobs, digests and encodings", Encodings.class);
        family.define("encode", "The UTF-8 bytes of text").method("same", Trait.SLICES, BLOB, VARCHAR);
        family.define("decode", "UTF-8 bytes as text; invalid ones fail, or with `'ignore'` are dropped")
                .method("decode", CAN_FAIL, VARCHAR, BLOB)
                .method("decodeWithMode", CAN_FAIL, VARCHAR, BLOB, VARCHAR);
        family.define("base64 to_base64", "Bytes in Base64").method("toBase64", VARCHAR, BLOB);
        family.define("from_base64", "The bytes that Base64 spells").method("fromBase64", CAN_FAIL, BLOB, VARCHAR);
        digits(family.define("hex to_hex", "Bytes or a number in hexadecimal"), 4)
                .custom(call -> inBits("spellBytes", call, 4), VARCHAR, BLOB);
        digits(family.define("bin to_binary", "Bytes or a number in binary"), 1);
        family.define("unhex from_hex", "The bytes that hexadecimal digits spell")
                .custom(call -> inBits("readDigits", call, 4).with(CAN_FAIL), BLOB, VARCHAR);
        family.define("unbin from_binary", "The bytes that binary digits spell")
                .custom(call -> inBits("readDigits", call, 1).with(CAN_FAIL), BLOB, VARCHAR);
        family.define("to_base", "A number in a base from 2 to 36, with at least so many digits")
                .custom(Encodings::inBase, VARCHAR, BIGINT, INTEGER)
                .custom(Encodings::inBase, VARCHAR, BIGINT, INTEGER, INTEGER);
        family.define("url_encode", "With percent escapes").method("urlEncode", VARCHAR, VARCHAR);
        family.define("url_decode", "Without percent escapes").method("urlDecode", CAN_FAIL, VARCHAR, VARCHAR);
        for (String algorithm : List.of("MD5", "SHA-1", "SHA-256")) {
            Implementer digest = call -> Implementation.of(Encodings.class, "digest", call.arguments())
                    .withConstant(algorithm);
            family.define(algorithm.replace("-", "").toLowerCase(Locale.ROOT), algorithm + ", in hexadecimal")
                    .custom(digest, VARCHAR, VARCHAR)
                    .custom(digest, VARCHAR, BLOB);
        }
        family.define("md5_number_upper", "The first 8 bytes of MD5, little-endian")
                .custom(call -> inBits("md5Word", call, 0), UBIGINT, VARCHAR);
        family.define("md5_number_lower", "The last 8 bytes of MD5, little-endian")
                .custom(call -> inBits("md5Word", call, Long.SIZE), UBIGINT, VARCHAR);
        return family;
    }

    public static void same(byte[] bytes, int start, int length, Result out) {
        out.slice(start, length);
    }

    public static void decode(byte[] bytes, int start, int length, Result out) {
        if (!Utf8.isValid(bytes, start, length)) {
            throw new SkeinException(ErrorCode.CONVERSION, "The BLOB is not valid UTF-8");
        }
        out.copy(bytes, start, length);
    }

    public static void decodeWithMode(byte[] bytes, int start, int length, byte[] name, int at, int size, Result out) {
        String mode = Utf8.string(name, at, size).toLowerCase(Locale.ROOT);
        if (mode.equals("strict") || Utf8.isValid(bytes, start, length)) {
            decode(bytes, start, length, out);
        } else if (mode.equals("ignore")) {
            var kept = CharBuffer.allocate(length);
            UTF_8.newDecoder()
                    .onMalformedInput(CodingErrorAction.IGNORE)
                    .decode(ByteBuffer.wrap(bytes, start, length), kept, true);
            out.string(kept.flip().toString());
        } else {
            throw new SkeinException(
                    ErrorCode.UNSUPPORTED, "decode does not support the mode '" + mode + "'. Use 'strict' or 'ignore'");
        }
    }

    public static void toBase64(byte[] bytes, int start, int length, Result out) {
        ByteBuffer encoded = Base64.getEncoder().encode(ByteBuffer.wrap(bytes, start, length));
        copy(encoded, out);
    }

    public static void fromBase64(byte[] text, int start, int length, Result out) {
        if (length % 4 != 0) {
            throw new SkeinException(ErrorCode.CONVERSION, "The length of Base64 text must be a multiple of 4");
        }
        try {
            copy(Base64.getDecoder().decode(ByteBuffer.wrap(text, start, length)), out);
        } catch (IllegalArgumentException error) {
            throw new SkeinException(ErrorCode.CONVERSION, "The text is not Base64: " + error.getMessage(), error);
        }
    }

    /// Each digit stands for so many `bits`.
    public static void spellBytes(byte[] bytes, int start, int length, long bits, Result out) {
        int target = out.reserve(length * (Byte.SIZE / bits));
        byte[] result = out.bytes();
        int step = (int) bits;
        for (int at = start; at < start + length; at++) {
            for (int shift = Byte.SIZE - step; shift >= 0; shift -= step) {
                result[target++] = (byte) DIGITS.charAt((bytes[at] >> shift) & ((1 << step) - 1));
            }
        }
    }

    public static void spellLong(long value, long bits, Result out) {
        spellWide(0, value, bits, out);
    }

    public static void spellWide(long high, long low, long bits, Result out) {
        TextBuilder result = out.builder();
        int step = (int) bits;
        for (int shift = 2 * Long.SIZE - step; shift >= 0; shift -= step) {
            int digit = (int) ((shift >= Long.SIZE ? high : low) >>> shift) & ((1 << step) - 1);
            if (digit != 0 || result.length() > 0 || shift == 0) {
                result.put(DIGITS.charAt(digit));
            }
        }
        out.text(result);
    }

    public static void readDigits(byte[] text, int start, int length, long bits, Result out) {
        TextBuilder result = out.builder();
        int value = 0;
        for (int i = 0; i < length; i++) {
            int digit = Character.digit(text[start + i], 1 << bits);
            if (digit < 0) {
                throw Calls.invalid("The text holds a character that is no digit in base " + (1 << bits));
            }
            value = (value << bits) | digit;
            if ((length - 1 - i) * bits % Byte.SIZE == 0) {
                result.put(value);
            }
        }
        out.text(result);
    }

    public static void toBase(long value, long radix, long width, Result out) {
        if (value < 0 || radix < 2 || radix > DIGITS.length() || width < 0 || width > Long.SIZE) {
            throw Calls.invalid("to_base takes a number that is not negative, a base of 2 to 36, and 0 to 64 digits");
        }
        String digits = Long.toString(value, (int) radix).toUpperCase(Locale.ROOT);
        out.string("0".repeat(Math.max((int) width - digits.length(), 0)) + digits);
    }

    public static void urlEncode(byte[] text, int start, int length, Result out) {
        TextBuilder result = out.builder();
        for (int at = start; at < start + length; at++) {
            byte next = text[at];
            if (next > 0 && (Character.isLetterOrDigit(next) || "_-~.".indexOf(next) >= 0)) {
                result.put(next);
            } else {
                result.put('%').put(DIGITS.charAt((next >> 4) & 15)).put(DIGITS.charAt(next & 15));
            }
        }
        out.text(result);
    }

    public static void urlDecode(byte[] text, int start, int length, Result out) {
        TextBuilder result = out.builder();
        int end = start + length;
        int at = start;
        while (at < end) {
            boolean escape = text[at] == '%' && at + 2 < end;
            int code = escape ? (Character.digit(text[at + 1], 16) << 4) | Character.digit(text[at + 2], 16) : -1;
            result.put(code < 0 ? text[at] : code);
            at += code < 0 ? 1 : 3;
        }
        if (!Utf8.isValid(result.bytes(), 0, result.length())) {
            throw Calls.invalid("The decoded URL is not valid UTF-8");
        }
        out.text(result);
    }

    public static void digest(byte[] bytes, int start, int length, String algorithm, Result out) {
        out.string(HexFormat.of().formatHex(digestOf(algorithm, bytes, start, length)));
    }

    public static void md5Word(byte[] bytes, int start, int length, long firstBit, Result out) {
        out.integer(0, Utf8.word(digestOf("MD5", bytes, start, length), (int) firstBit / Byte.SIZE));
    }

    private static byte[] digestOf(String algorithm, byte[] bytes, int start, int length) {
        try {
            MessageDigest digest = MessageDigest.getInstance(algorithm);
            digest.update(bytes, start, length);
            return digest.digest();
        } catch (NoSuchAlgorithmException missing) {
            throw new SkeinException(ErrorCode.UNSUPPORTED, "This JVM does not offer " + algorithm, missing);
        }
    }

    private static void copy(ByteBuffer source, Result out) {
        int length = source.remaining();
        int target = out.reserve(length);
        source.get(out.bytes(), target, length);
    }

    private static Definition digits(Definition function, int bits) {
        return function.custom(call -> inBits("spellBytes", call, bits), VARCHAR, VARCHAR)
                .custom(call -> inBits("spellLong", call, bits), VARCHAR, BIGINT)
                .custom(call -> inBits("spellWide", call, bits), VARCHAR, HUGEINT);
    }

    private static Implementation inBits(String method, Expr.Call call, int bits) {
        return Implementation.of(Encodings.class, method, Calls.followedBy(call, Calls.integer(bits)));
    }

    private static Implementation inBase(Expr.Call call) {
        return Implementation.of(
                        Encodings.class,
                        "toBase",
                        Calls.followedBy(call, Calls.integer(0)).subList(0, 3))
                .with(CAN_FAIL);
    }
}
