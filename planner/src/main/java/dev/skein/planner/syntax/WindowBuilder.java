package dev.skein.planner.syntax;

import static dev.skein.planner.syntax.Tokens.at;

import dev.skein.core.ErrorCode;
import dev.skein.core.plan.WindowSpec.Edge;
import dev.skein.core.plan.WindowSpec.Exclusion;
import dev.skein.core.plan.WindowSpec.Unit;
import dev.skein.planner.syntax.grammar.SqlParser.CallSuffixContext;
import dev.skein.planner.syntax.grammar.SqlParser.FrameBoundContext;
import dev.skein.planner.syntax.grammar.SqlParser.FrameContext;
import dev.skein.planner.syntax.grammar.SqlParser.NameContext;
import dev.skein.planner.syntax.grammar.SqlParser.NamedWindowContext;
import dev.skein.planner.syntax.grammar.SqlParser.OrderByContext;
import dev.skein.planner.syntax.grammar.SqlParser.WindowContext;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Builds OVER clauses, and keeps the named windows of the query that is being built.
final class WindowBuilder {
    private final QueryBuilder queries;
    private Map<String, Over> named = new HashMap<>();

    WindowBuilder(QueryBuilder queries) {
        this.queries = queries;
    }

    /// Builds a query whose named windows are its own.
    Query inOwnScope(Supplier<Query> query) {
        Map<String, Over> outer = named;
        named = new HashMap<>();
        Query result = query.get();
        named = outer;
        return result;
    }

    /// Replaces the named windows by those of a SELECT. They stay in sight for its ORDER BY.
    void define(List<NamedWindowContext> windows) {
        named = new HashMap<>();
        for (NamedWindowContext window : windows) {
            String name = Tokens.text(window.name());
            if (named.put(Names.key(name), window(window.window())) != null) {
                throw at(window).error(ErrorCode.SYNTAX, "The window " + Names.quote(name) + " is defined twice", "");
            }
        }
    }

    Over over(CallSuffixContext suffix) {
        return suffix.name() != null ? named(suffix.name()) : window(suffix.window());
    }

    List<Query.SortItem> order(@Nullable OrderByContext order) {
        return order == null
                ? List.of()
                : order.sortItem().stream().map(queries::sortItem).toList();
    }

    private Over named(NameContext name) {
        Over window = named.get(Names.key(Tokens.text(name)));
        if (window == null) {
            throw at(name).bindError("Unknown window " + Names.quote(Tokens.text(name)));
        }
        return window;
    }

    private Over window(WindowContext window) {
        List<Expression> partition =
                window.expression().stream().map(queries::expression).toList();
        List<Query.SortItem> order = order(window.orderBy());
        Over.Frame frame = window.frame() == null ? Over.Frame.DEFAULT : frame(window.frame());
        if (window.name() == null) {
            return new Over(partition, order, frame);
        }
        Over base = named(window.name());
        if ((!partition.isEmpty() && !base.partition().isEmpty())
                || (!order.isEmpty() && !base.order().isEmpty())
                || !base.frame().equals(Over.Frame.DEFAULT)) {
            throw at(window)
                    .error(ErrorCode.SYNTAX, "A window cannot override another's clause, or copy one with a frame", "");
        }
        return new Over(
                partition.isEmpty() ? base.partition() : partition, order.isEmpty() ? base.order() : order, frame);
    }

    private Over.Frame frame(FrameContext frame) {
        Over.Bound start = bound(frame.frameBound(0));
        Over.Bound end = frame.BETWEEN() == null ? new Over.Bound(Edge.CURRENT_ROW, null) : bound(frame.frameBound(1));
        if (start.edge() == Edge.UNBOUNDED_FOLLOWING
                || end.edge() == Edge.UNBOUNDED_PRECEDING
                || start.edge().compareTo(end.edge()) > 0) {
            throw at(frame).error(ErrorCode.SYNTAX, "The window's frame ends before it starts", "");
        }
        Exclusion exclusion = Exclusion.NO_OTHERS;
        if (frame.EXCLUDE() != null && frame.NO() == null) {
            exclusion = frame.CURRENT() != null
                    ? Exclusion.CURRENT_ROW
                    : frame.TIES() != null ? Exclusion.TIES : Exclusion.GROUP;
        }
        return new Over.Frame(Unit.valueOf(frame.unit.getText().toUpperCase(Locale.ROOT)), start, end, exclusion);
    }

    private Over.Bound bound(FrameBoundContext bound) {
        boolean preceding = bound.PRECEDING() != null;
        if (bound.CURRENT() != null) {
            return new Over.Bound(Edge.CURRENT_ROW, null);
        }
        return bound.UNBOUNDED() != null
                ? new Over.Bound(preceding ? Edge.UNBOUNDED_PRECEDING : Edge.UNBOUNDED_FOLLOWING, null)
                : new Over.Bound(preceding ? Edge.PRECEDING : Edge.FOLLOWING, queries.expression(bound.expression()));
    }
}
