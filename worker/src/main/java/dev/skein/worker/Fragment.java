package dev.skein.worker;

import dev.skein.exchange.shuffle.Mesh;
import dev.skein.exchange.shuffle.Parcel;
import org.jspecify.annotations.Nullable;

/// One worker's part of a query that several run. It may have finished while the others still read its outboxes, so it
/// is closed only when the whole query has ended.
public interface Fragment extends Execution {
    Mesh mesh();

    /// As [#next], but gives the rows as a parcel for an `OrderedMerge`.
    @Nullable
    Parcel nextParcel();

    /// Whether [#nextParcel] would return without waiting.
    boolean isReady();
}
