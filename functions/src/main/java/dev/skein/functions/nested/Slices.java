package dev.skein.functions.nested;

import dev.skein.core.type.Type;

/// Subscripts and slices of lists and text. Places count from 1, or from the end if negative.
final class Slices {
    private Slices() {}

    static void ofList(Row row) {
        long step = row.arguments() > 3 ? Math.clamp(row.number(3), -Integer.MAX_VALUE, Integer.MAX_VALUE) : 1;
        if (step == 0) {
            throw Formulas.invalid("The step of a slice cannot be zero");
        }
        int from = from(row.number(step > 0 ? 1 : 2), row.count(0));
        int to = to(row.number(step > 0 ? 2 : 1), row.count(0));
        for (long index = step > 0 ? from : to - 1; index >= from && index < to; index += step) {
            row.copy(0, index, row.result);
        }
    }

    static void ofText(Row row) {
        cut(row, row.number(1), row.number(2));
    }

    static void character(Row row) {
        cut(row, row.number(1), row.number(1));
    }

    private static void cut(Row row, long first, long last) {
        byte[] text = row.data(0);
        int end = row.start(0) + row.length(0);
        boolean blob = row.type().kind() == Type.Kind.BLOB;
        int count = 0;
        for (int at = row.start(0); at < end; at = skip(text, at, end, 1, blob)) {
            count++;
        }
        int start = skip(text, row.start(0), end, from(first, count), blob);
        row.out.copy(text, start, skip(text, start, end, to(last, count) - from(first, count), blob) - start);
    }

    private static int skip(byte[] text, int start, int end, int characters, boolean blob) {
        int at = start;
        for (int left = characters; left > 0 && at < end; left--) {
            do {
                at++;
            } while (!blob && at < end && (text[at] & 0xC0) == 0x80);
        }
        return at;
    }

    private static int from(long place, int count) {
        return Math.clamp(place < 0 ? count + place : place - 1, 0, count);
    }

    private static int to(long place, int count) {
        return Math.clamp(place < 0 ? count + place + 1 : place, 0, count);
    }
}
