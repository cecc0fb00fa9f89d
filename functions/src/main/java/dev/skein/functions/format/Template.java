package dev.skein.functions.format;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.define.Calls;
import java.util.List;

/// Fills in the fields of a template once, in the syntax of C's `printf` or of the fmt library.
final class Template {
    private static final int MAX_WIDTH = 1_000_000;

    private final String text;
    private final List<Type> types;
    private final List<Value> values;
    private final StringBuilder result = new StringBuilder();
    private int at;
    private int nextIndex;
    private boolean numbered;

    Template(String text, List<Type> types, List<Value> values) {
        this.text = text;
        this.types = types;
        this.values = values;
    }

    String fillPercents() {
        while (at < text.length()) {
            char next = text.charAt(at++);
            if (next == '%' && !accept('%')) {
                percentField();
            } else {
                result.append(next);
            }
        }
        return result.toString();
    }

    String fillBraces() {
        while (at < text.length()) {
            char next = text.charAt(at++);
            if (next == '{' && !accept('{')) {
                braceField();
            } else {
                require(next != '}' || accept('}'));
                result.append(next);
            }
        }
        return result.toString();
    }

    private void percentField() {
        int start = at;
        int position = number();
        if (position < 0 || !accept('$')) {
            at = start;
            position = -1;
        }
        var style = new Style(true);
        while (isAt("-+ #0,'_")) {
            char flag = text.charAt(at++);
            switch (flag) {
                case '-' -> style.align = '<';
                case '+' -> style.plus = "+";
                case ' ' -> style.plus = style.plus.isEmpty() ? " " : style.plus;
                case '#' -> style.alternate = true;
                case '0' -> style.zeros = true;
                default -> style.thousands = flag;
            }
        }
        style.width = accept('*') ? count(index(-1)) : Math.max(number(), 0);
        if (style.width < 0) {
            style.align = '<';
            style.width = -style.width;
        }
        boolean bareDot = false;
        if (accept('.')) {
            bareDot = !isAt("*0123456789");
            style.precision = Math.max(accept('*') ? count(index(-1)) : number(), 0);
        }
        style.bits = accept('h') ? (accept('h') ? Byte.SIZE : Short.SIZE) : Long.SIZE;
        while (isAt("ljztL")) {
            at++;
        }
        require(at < text.length() && position != 0);
        style.letter = text.charAt(at++);
        if (bareDot && style.letter == 'd') {
            style.thousands = '.';
        }
        append(style, index(position - 1));
    }

    private void braceField() {
        int index = index(number());
        var style = new Style(false);
        if (accept(':') && !isAt("}")) {
            int afterFill = at < text.length() ? text.offsetByCodePoints(at, 1) : at;
            if (afterFill < text.length() && "<>^=".indexOf(text.charAt(afterFill)) >= 0) {
                style.fill = text.substring(at, afterFill);
                at = afterFill;
            }
            style.align = isAt("<>^=") ? text.charAt(at++) : style.align;
            if (isAt("+- ")) {
                style.plus = text.substring(at, ++at).replace("-", "");
            }
            thousands(style);
            style.alternate = accept('#');
            style.zeros = accept('0');
            style.width = Math.max(nestedNumber(), 0);
            thousands(style);
            if (accept('.')) {
                style.precision = nestedNumber();
                require(style.precision >= 0);
            }
            style.letter = at < text.length() && !isAt("}") ? text.charAt(at++) : style.letter;
        }
        require(accept('}'));
        append(style, index);
    }

    private void thousands(Style style) {
        if (isAt(",_'") || (accept('t') && at < text.length())) {
            style.thousands = text.charAt(at++);
        }
    }

    private void append(Style style, int index) {
        result.append(style.apply(types.get(index), values.get(index)));
    }

    private int nestedNumber() {
        if (!accept('{')) {
            return number();
        }
        int count = count(index(number()));
        require(accept('}') && count >= 0);
        return count;
    }

    /// The argument of a field, which is the next one if `given` is negative.
    private int index(int given) {
        numbered |= given >= 0;
        int index = given >= 0 ? given : nextIndex++;
        if (numbered && nextIndex > 0) {
            throw Calls.invalid("Either all fields of a template have numbers, or none has: " + text);
        }
        if (index >= values.size()) {
            throw Calls.invalid("The template has more fields than there are values: " + text);
        }
        return index;
    }

    private int count(int index) {
        if (types.get(index).isInteger() && values.get(index) instanceof Value.Int(long count)) {
            return bounded(count);
        }
        throw Calls.invalid("A width or precision must be an integer: " + text);
    }

    /// -1 if there are no digits.
    private int number() {
        int number = -1;
        while (isAt("0123456789")) {
            number = bounded(10L * Math.max(number, 0) + text.charAt(at++) - '0');
        }
        return number;
    }

    private static int bounded(long count) {
        if (count < -MAX_WIDTH || count > MAX_WIDTH) {
            throw new SkeinException(ErrorCode.LIMIT_EXCEEDED, "A width or precision is over " + MAX_WIDTH);
        }
        return (int) count;
    }

    private boolean isAt(String any) {
        return at < text.length() && any.indexOf(text.charAt(at)) >= 0;
    }

    private boolean accept(char expected) {
        boolean found = at < text.length() && text.charAt(at) == expected;
        at += found ? 1 : 0;
        return found;
    }

    private void require(boolean valid) {
        if (!valid) {
            throw Calls.invalid("The template is malformed: " + text);
        }
    }
}
