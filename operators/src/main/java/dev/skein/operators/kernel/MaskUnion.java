package dev.skein.operators.kernel;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// Computes the nodes that a loop reads as vectors, and finds the rows in which any of them is NULL.
final class MaskUnion {
    private boolean[] union = {};

    /// Null if no node has a mask, and that very mask if only one has.
    boolean @Nullable [] of(List<Node> nodes, int count) {
        boolean[] result = null;
        for (Node node : nodes) {
            boolean[] mask = node.value().nulls();
            if (mask != null) {
                result = result == null ? mask : merge(result, mask, count);
            }
        }
        return result;
    }

    @SuppressWarnings("ShortCircuitBoolean") // || would branch.
    private boolean[] merge(boolean[] first, boolean[] second, int count) {
        if (union.length < count) {
            union = new boolean[Math.max(count, 2 * union.length)];
        }
        boolean[] target = union;
        for (int i = 0; i < count; i++) {
            target[i] = first[i] | second[i];
        }
        return target;
    }
}
