package dev.skein.operators.kernel;

import dev.skein.core.vector.Batch;
import dev.skein.core.vector.SelectedBatch;

/// Some rows of a batch, ascending. A position is an index into them, and so a row of their [#view].
final class Rows {
    private final SelectedBatch selection = new SelectedBatch();
    private Batch batch = Batch.of(0);
    private Batch view = batch;
    private int[] rows = {};
    private int[] positions = {};
    private int count;

    /// Starts with all rows.
    void reset(Batch source) {
        prepare(source);
        setCount(Vectors.selectAll(source.rowCount(), rows));
    }

    int count() {
        return count;
    }

    int[] rows() {
        return rows;
    }

    Batch view() {
        return view;
    }

    /// Scratch space for the positions that [#keep] and [#moveTo] take.
    int[] positions() {
        return positions;
    }

    /// Keeps only the first `kept` of [#positions].
    void keep(int kept) {
        if (kept < count) {
            copyChosen(kept, rows);
            setCount(kept);
        }
    }

    /// Removes the first `moved` of [#positions], and makes them the rows of `other`.
    void moveTo(Rows other, int moved) {
        other.prepare(batch);
        copyChosen(moved, other.rows);
        other.setCount(moved);
        for (int i = 0; i < moved; i++) {
            rows[positions[i]] = -1;
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += ~row >>> 31;
        }
        setCount(kept);
    }

    private void copyChosen(int chosen, int[] target) {
        for (int i = 0; i < chosen; i++) {
            target[i] = rows[positions[i]];
        }
    }

    private void prepare(Batch source) {
        batch = source;
        rows = Vectors.withRoom(rows, source.rowCount());
        positions = Vectors.withRoom(positions, source.rowCount());
    }

    private void setCount(int rowCount) {
        count = rowCount;
        view = count == batch.rowCount() ? batch : selection.select(batch, rows, count);
    }
}
