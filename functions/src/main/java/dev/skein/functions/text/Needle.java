package dev.skein.functions.text;

import dev.skein.core.vector.BytesVector;
import java.util.Arrays;

/// Constant text to search for. The search looks for its two rarest bytes, going by English and URLs.
final class Needle {
    private static final String COMMONEST_FIRST = " e/ta.oinsrl0hd1cum2pfgwybvk";

    final byte[] padded;
    final int length;

    private final int firstProbe;
    private final int secondProbe;

    Needle(byte[] text) {
        length = text.length;
        padded = Arrays.copyOf(text, length + BytesVector.PADDING);
        firstProbe = rarest(text, -1);
        secondProbe = rarest(text, firstProbe);
    }

    /// Where the needle first occurs in `data[from..to)`, or -1. It must not be empty.
    int find(byte[] data, int from, int to) {
        return Utf8.search(data, from, to, padded, 0, length, firstProbe, secondProbe);
    }

    boolean isAt(byte[] data, int at) {
        return length == 0 || Utf8.same(data, at, padded, 0, length);
    }

    private static int rarest(byte[] text, int except) {
        int best = 0;
        int bestRarity = -1;
        for (int at = 0; at < text.length; at++) {
            if (at != except && rarity(text[at]) >= bestRarity) {
                best = at;
                bestRarity = rarity(text[at]);
            }
        }
        return best;
    }

    private static int rarity(byte value) {
        // The letters of a script share their leading byte.
        if ((value & 0xC0) == 0xC0) {
            return 0;
        }
        int rank = COMMONEST_FIRST.indexOf(value & 0xFF);
        return rank < 0 ? COMMONEST_FIRST.length() : rank;
    }
}
