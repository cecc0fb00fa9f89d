package dev.skein.operators.window;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.exchange.spool.StoredColumn;
import dev.skein.functions.aggregate.WindowFunction;
import java.util.List;

/// The functions of a row's place in its partition.
record Ranking(WindowFunction function, List<Integer> arguments, WindowRows rows) implements WindowColumn {
    @Override
    public Vector compute(int start, int count, VectorBuffer into) {
        return switch (function) {
            case PERCENT_RANK, CUME_DIST -> fractions(start, count, into);
            case NTILE -> tiles(start, count, into);
            default -> ranks(start, count, into);
        };
    }

    private Vector ranks(int start, int count, VectorBuffer into) {
        LongVector result = into.longs(count);
        for (int i = 0; i < count; i++) {
            int position = start + i;
            int first = rows.partitions.runStart(position);
            result.values()[i] = switch (function) {
                case RANK -> rows.peers.runStart(position) - first + 1;
                case DENSE_RANK -> rows.peers.before(position + 1) - rows.peers.before(first);
                default -> position - first + 1;
            };
        }
        result.setBounds(1, rows.size());
        return result;
    }

    private Vector fractions(int start, int count, VectorBuffer into) {
        DoubleVector result = into.doubles(count);
        for (int i = 0; i < count; i++) {
            int position = start + i;
            int first = rows.partitions.runStart(position);
            double size = (long) rows.partitions.runEnd(position) - first;
            result.values()[i] = function == WindowFunction.CUME_DIST
                    ? (rows.peers.runEnd(position) - first) / size
                    : (rows.peers.runStart(position) - first) / Math.max(1, size - 1);
        }
        return result;
    }

    /// The first tiles take the rows that are left over, one each.
    private Vector tiles(int start, int count, VectorBuffer into) {
        StoredColumn tiles = rows.column(arguments.getFirst());
        LongVector result = into.longs(count);
        boolean[] nulls = result.createNulls(count);
        for (int i = 0; i < count; i++) {
            int row = rows.sorted.row(start + i);
            nulls[i] = tiles.isNull(row);
            if (nulls[i]) {
                continue;
            }
            if (tiles.word(row) < 1) {
                throw new SkeinException(ErrorCode.INVALID_INPUT, "The argument of ntile must be greater than zero");
            }
            int first = rows.partitions.runStart(start + i);
            long size = (long) rows.partitions.runEnd(start + i) - first;
            long tileCount = Math.min(tiles.word(row), size);
            long small = size / tileCount;
            long large = size % tileCount;
            long index = (long) start + i - first;
            result.values()[i] = 1 + (index < large * (small + 1) ? index / (small + 1) : (index - large) / small);
        }
        return result;
    }
}
