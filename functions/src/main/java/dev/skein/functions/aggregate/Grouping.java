package dev.skein.functions.aggregate;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// One round of aggregation. It emits the keys, and then a column for each feed's state.
public record Grouping(List<Expr.Column> keys, List<Feed> feeds) {
    public static final int NO_COLUMN = -1;

    /// A state, the column that feeds it, and the BOOLEAN column that chooses its rows. Either may be [#NO_COLUMN].
    public record Feed(State state, int column, int filter) {}

    public List<Type> types() {
        List<Type> types = new ArrayList<>();
        keys.forEach(key -> types.add(key.type()));
        feeds.forEach(feed -> types.add(feed.state.type()));
        return types;
    }

    /// Where the keys are in the output.
    public List<Integer> keyColumns() {
        return IntStream.range(0, keys.size()).boxed().toList();
    }

    /// The round that merges this one's output.
    public Grouping merger() {
        List<Expr.Column> mergedKeys = new ArrayList<>();
        List<Feed> mergedFeeds = new ArrayList<>();
        for (Expr.Column key : keys) {
            mergedKeys.add(new Expr.Column(mergedKeys.size(), key.type()));
        }
        for (Feed feed : feeds) {
            mergedFeeds.add(new Feed(feed.state.merger(), keys.size() + mergedFeeds.size(), NO_COLUMN));
        }
        return new Grouping(mergedKeys, mergedFeeds);
    }
}
