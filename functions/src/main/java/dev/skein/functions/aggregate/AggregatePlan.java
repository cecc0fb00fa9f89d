package dev.skein.functions.aggregate;

import static dev.skein.functions.aggregate.Grouping.NO_COLUMN;

import dev.skein.core.plan.Expr;
import dev.skein.core.plan.PlanNode;
import dev.skein.core.plan.PlanNode.AggregateCall;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.aggregate.Grouping.Feed;
import java.util.ArrayList;
import java.util.List;

/// How an aggregate node runs: its calls as shared states, and DISTINCT as an extra round.
///
/// That round also groups by the distinct arguments. With several, each input row is fed once for each of them, with
/// the others NULL, which aggregates ignore; the other calls are fed in the first of these passes only.
public final class AggregatePlan {
    /// A call's last step, and the columns that hold its states.
    public record Result(Aggregate.Finisher finisher, List<Integer> stateColumns) {}

    private final PlanNode.Aggregate node;
    private final List<Type> inputTypes;
    private final List<Expr> distinctValues = new ArrayList<>();
    /// The feeds of the calls without DISTINCT, over the input's columns.
    private final List<Feed> plainFeeds = new ArrayList<>();

    private final List<List<Expr>> passes = new ArrayList<>();
    private final List<Grouping> rounds = new ArrayList<>();
    private final List<Result> results = new ArrayList<>();

    public AggregatePlan(PlanNode.Aggregate node) {
        this.node = node;
        this.inputTypes = node.input().types();
        List<Expr.Column> keys = node.keys().stream().map(this::column).toList();
        for (AggregateCall call : node.calls()) {
            Aggregate aggregate = define(call);
            for (int state = 0; state < aggregate.states().size(); state++) {
                if (isDistinct(call, aggregate, state)) {
                    indexIn(distinctValues, distinctValue(call));
                } else {
                    indexIn(plainFeeds, aggregate.feed(state, call.arguments(), call.filter()));
                }
            }
        }
        List<Feed> finalFeeds = new ArrayList<>(plainFeeds);
        if (!distinctValues.isEmpty()) {
            rounds.add(distinctRound(keys));
            Grouping merger = rounds.getFirst().merger();
            keys = merger.keys().subList(0, keys.size());
            finalFeeds = new ArrayList<>(merger.feeds());
        }
        for (AggregateCall call : node.calls()) {
            results.add(result(call, finalFeeds));
        }
        rounds.add(new Grouping(keys, finalFeeds));
    }

    /// The projections that each input batch is fed through, one after the other. Empty if it is fed as it is.
    public List<List<Expr>> passes() {
        return passes;
    }

    /// Each round reads the output of the one before.
    public List<Grouping> rounds() {
        return rounds;
    }

    /// How each call's result follows from the last round's output.
    public List<Result> results() {
        return results;
    }

    private Result result(AggregateCall call, List<Feed> finalFeeds) {
        Aggregate aggregate = define(call);
        int keyCount = node.keys().size();
        List<Integer> columns = new ArrayList<>();
        for (int state = 0; state < aggregate.states().size(); state++) {
            int feed = isDistinct(call, aggregate, state)
                    ? indexIn(
                            finalFeeds,
                            feed(
                                    aggregate.states().get(state),
                                    keyCount + distinctValues.indexOf(distinctValue(call)),
                                    NO_COLUMN))
                    : plainFeeds.indexOf(aggregate.feed(state, call.arguments(), call.filter()));
            columns.add(keyCount + feed);
        }
        return new Result(aggregate.finisher(), columns);
    }

    /// Fills in the passes, whose columns are the keys, the distinct values, and each plain feed's column and filter.
    private Grouping distinctRound(List<Expr.Column> keys) {
        for (Expr own : distinctValues) {
            List<Expr> pass = new ArrayList<>(keys);
            distinctValues.forEach(value -> pass.add(value.equals(own) ? value : nullOf(value.type())));
            for (Feed feed : plainFeeds) {
                pass.add(feed.column() == NO_COLUMN ? nullOf(Type.NULL) : column(feed.column()));
                pass.add(
                        passes.isEmpty() && feed.filter() != NO_COLUMN
                                ? column(feed.filter())
                                : new Expr.Literal(passes.isEmpty() ? Value.TRUE : Value.FALSE, Type.BOOLEAN));
            }
            passes.add(pass);
        }
        List<Expr.Column> wideKeys = new ArrayList<>();
        for (Expr key : passes.getFirst().subList(0, keys.size() + distinctValues.size())) {
            wideKeys.add(new Expr.Column(wideKeys.size(), key.type()));
        }
        List<Feed> feeds = new ArrayList<>();
        for (Feed feed : plainFeeds) {
            int column = wideKeys.size() + 2 * feeds.size();
            boolean filtered = feed.filter() != NO_COLUMN || passes.size() > 1;
            feeds.add(feed(feed.state(), column, filtered ? column + 1 : NO_COLUMN));
        }
        return new Grouping(wideKeys, feeds);
    }

    /// DISTINCT makes no difference to a function that chooses one of its values.
    private static boolean isDistinct(AggregateCall call, Aggregate aggregate, int state) {
        return call.distinct()
                && !call.arguments().isEmpty()
                && aggregate.sources().get(state) == 0
                && !aggregate.states().stream().allMatch(State::ignoresRepeats);
    }

    private Expr distinctValue(AggregateCall call) {
        Expr value = column(call.arguments().getFirst());
        return call.filter() == AggregateCall.NO_FILTER
                ? value
                : new Expr.Case(List.of(column(call.filter()), value, nullOf(value.type())), value.type());
    }

    private static Feed feed(State state, int column, int filter) {
        return new Feed(state, state.kind() == State.Kind.ROWS ? NO_COLUMN : column, filter);
    }

    private Aggregate define(AggregateCall call) {
        return Aggregates.define(
                call.function(), call.arguments().stream().map(inputTypes::get).toList());
    }

    private Expr.Column column(int index) {
        return new Expr.Column(index, inputTypes.get(index));
    }

    private static Expr nullOf(Type type) {
        return new Expr.Literal(Value.NULL, type);
    }

    /// Adds the item if it is new.
    private static <T> int indexIn(List<T> items, T item) {
        if (!items.contains(item)) {
            items.add(item);
        }
        return items.indexOf(item);
    }
}
