package dev.skein.functions.format;

import static dev.skein.core.type.Type.BIGINT;
import static dev.skein.core.type.Type.BOOLEAN;
import static dev.skein.core.type.Type.DOUBLE;
import static dev.skein.core.type.Type.VARCHAR;
import static dev.skein.functions.define.Implementation.Trait.CAN_FAIL;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.Signature;
import dev.skein.functions.define.Calls;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Result;
import dev.skein.functions.define.TextBuilder;
import java.util.List;

/// Declares the functions that lay values out, and computes the simple ones.
public final class FormatFunctions {
    private static final int MAX_BAR = 1000;
    private static final int FULL_BLOCK = 0x2588;
    private static final List<String> BINARY_UNITS = List.of("KiB", "MiB", "GiB", "TiB", "PiB");
    private static final List<String> DECIMAL_UNITS = List.of("kB", "MB", "GB", "TB", "PB");

    private FormatFunctions() {}

    public static Family functions() {
        var family = new Family("Formatting", FormatFunctions.class);
        family.define("printf", "Fills in a template with `%d`, `%5.2f`, `%s` and the like")
                .variadic((call, _) -> printable(call), call -> filling(call, true), VARCHAR);
        family.define("format", "Fills in a template with `{}`, `{1}`, `{:>5.2f}` and the like")
                .variadic((call, _) -> printable(call), call -> filling(call, false), VARCHAR);
        family.define("format_bytes formatreadablesize", "A size in KiB, MiB and so on")
                .method("binarySize", VARCHAR, BIGINT);
        family.define("formatreadabledecimalsize", "A size in kB, MB and so on").method("decimalSize", VARCHAR, BIGINT);
        family.define("bar", "A bar for a value between a least and a greatest, 80 or so many characters wide")
                .method("wideBar", CAN_FAIL, VARCHAR, DOUBLE, DOUBLE, DOUBLE)
                .method("bar", CAN_FAIL, VARCHAR, DOUBLE, DOUBLE, DOUBLE, DOUBLE);
        return family;
    }

    public static void binarySize(long bytes, Result out) {
        size(bytes, 1024, BINARY_UNITS, out);
    }

    public static void decimalSize(long bytes, Result out) {
        size(bytes, 1000, DECIMAL_UNITS, out);
    }

    public static void wideBar(double value, double min, double max, Result out) {
        bar(value, min, max, 80, out);
    }

    public static void bar(double value, double min, double max, double width, Result out) {
        if (!(width >= 1 && width <= MAX_BAR)) {
            throw new SkeinException(ErrorCode.OVERFLOW, "The width of a bar must be from 1 to " + MAX_BAR);
        }
        boolean empty = Double.isNaN(value) || Double.isNaN(min) || Double.isNaN(max) || value <= min;
        double filled = empty ? 0 : value >= max ? width : width * (value - min) / (max - min);
        if (!Double.isFinite(filled)) {
            throw new SkeinException(ErrorCode.OVERFLOW, "The limits of a bar must be finite");
        }
        int eighths = (int) (filled * 8);
        TextBuilder result = out.builder();
        for (int cell = 0; cell < (int) width || 8 * cell < eighths; cell++) {
            int part = Math.clamp(eighths - 8L * cell, 0, 8);
            result.codePoint(part == 0 ? ' ' : FULL_BLOCK + 8 - part);
        }
        out.text(result);
    }

    private static void size(long bytes, int base, List<String> units, Result out) {
        long whole = bytes;
        long rest = 0;
        int unit = -1;
        for (; whole / base != 0 && unit < units.size() - 1; unit++) {
            rest = whole % base;
            whole /= base;
        }
        TextBuilder result = out.builder().number(whole);
        if (unit < 0) {
            out.text(result.ascii(Math.abs(whole) == 1 ? " byte" : " bytes"));
        } else {
            out.text(result.put('.').digits(rest * 10 / base, 1).put(' ').ascii(units.get(unit)));
        }
    }

    private static Signature printable(Signature proposed) {
        Type template = proposed.parameters().getFirst();
        if (!template.equals(VARCHAR) && !template.equals(Type.NULL)) {
            throw new SkeinException(ErrorCode.BINDER, "The template of " + proposed.name() + " must be text");
        }
        List<Type> types = proposed.parameters().stream()
                .map(type -> type.isInteger() || type.equals(BOOLEAN) ? type : type.isNumeric() ? DOUBLE : VARCHAR)
                .toList();
        return new Signature(proposed.name(), types, VARCHAR);
    }

    private static Implementation filling(Expr.Call call, boolean percent) {
        List<Type> types = call.arguments().stream().skip(1).map(Expr::type).toList();
        return Calls.boxed(call, values -> {
            if (values.stream().anyMatch(Value::isNull)) {
                return Value.NULL;
            }
            var template = new Template(values.getFirst().toString(), types, values.subList(1, values.size()));
            return Value.text(percent ? template.fillPercents() : template.fillBraces());
        });
    }
}
