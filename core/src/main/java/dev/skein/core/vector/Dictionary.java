package dev.skein.core.vector;

/// The `size` entries (at least one, none NULL, not necessarily distinct) that a [DictionaryVector]'s codes index.
/// New entries always come in a new `Dictionary`, so what is computed from one may be remembered by its identity.
/// The entries themselves may be read only while a vector that refers to them is valid.
public final class Dictionary {
    private final BytesVector entries;
    private final int size;

    public Dictionary(BytesVector entries, int size) {
        this.entries = entries;
        this.size = size;
    }

    public BytesVector entries() {
        return entries;
    }

    public int size() {
        return size;
    }
}
