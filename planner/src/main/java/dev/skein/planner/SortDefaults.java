package dev.skein.planner;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Names;
import dev.skein.planner.syntax.Query;
import dev.skein.planner.syntax.SyntaxTrees;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// What a sort does where the query does not say: the settings `default_order` and `default_null_order`.
public record SortDefaults(boolean descending, Nulls nulls) {
    public static final SortDefaults STANDARD = new SortDefaults(false, Nulls.NULLS_LAST);

    private static final Set<String> LIST_SORTS =
            Set.of("list_sort", "array_sort", "list_grade_up", "array_grade_up", "grade_up");
    private static final Set<String> REVERSE_SORTS = Set.of("list_reverse_sort", "array_reverse_sort");

    public enum Nulls {
        NULLS_FIRST,
        NULLS_LAST,
        NULLS_FIRST_ON_ASC_LAST_ON_DESC,
        NULLS_LAST_ON_ASC_FIRST_ON_DESC
    }

    /// A null `value` restores the standard.
    public SortDefaults withOrder(@Nullable String value) {
        return switch (value == null ? "asc" : Names.key(value)) {
            case "asc", "ascending" -> new SortDefaults(false, nulls);
            case "desc", "descending" -> new SortDefaults(true, nulls);
            default -> throw new SkeinException(ErrorCode.INVALID_INPUT, "default_order is ASC or DESC");
        };
    }

    public SortDefaults withNulls(@Nullable String value) {
        return new SortDefaults(
                descending,
                switch (value == null ? "last" : Names.key(value).replace(' ', '_')) {
                    case "nulls_first", "null_first", "first" -> Nulls.NULLS_FIRST;
                    case "nulls_last", "null_last", "last" -> Nulls.NULLS_LAST;
                    case "nulls_first_on_asc_last_on_desc", "sqlite", "mysql" -> Nulls.NULLS_FIRST_ON_ASC_LAST_ON_DESC;
                    case "nulls_last_on_asc_first_on_desc", "postgres" -> Nulls.NULLS_LAST_ON_ASC_FIRST_ON_DESC;
                    default ->
                        throw new SkeinException(
                                ErrorCode.INVALID_INPUT, "default_null_order is one of " + List.of(Nulls.values()));
                });
    }

    /// The tree with these defaults written into each of its sorts.
    public <T> T writeInto(T tree) {
        return equals(STANDARD) ? tree : SyntaxTrees.rewrite(tree, this::completed);
    }

    private @Nullable Object completed(Object node) {
        if (node instanceof Query.SortItem item) {
            boolean down = item.directionStated() ? item.descending() : descending;
            return new Query.SortItem(
                    item.key() == null ? null : writeInto(item.key()),
                    down,
                    item.nulls() == Query.NullOrder.UNSTATED ? nullOrder(down) : item.nulls());
        }
        if (node instanceof Expression.Call call
                && (LIST_SORTS.contains(call.name()) || REVERSE_SORTS.contains(call.name()))) {
            boolean reverse = REVERSE_SORTS.contains(call.name());
            List<Expression> arguments = new ArrayList<>(writeInto(call.arguments()));
            if (!reverse && arguments.size() == 1) {
                arguments.add(word(call, descending ? "DESC" : "ASC"));
            }
            if (arguments.size() == (reverse ? 1 : 2)) {
                boolean down = reverse
                        ? !descending
                        : arguments.getLast() instanceof Expression.Literal order
                                && Names.key(order.text()).startsWith("desc");
                arguments.add(word(call, "NULLS " + nullOrder(down)));
            }
            if (reverse && descending && arguments.size() == 2) {
                arguments.add(1, word(call, "ASC"));
                return new Expression.Call(call.position(), "list_sort", arguments);
            }
            return call.withArguments(arguments);
        }
        return null;
    }

    private static Expression word(Expression.Call call, String text) {
        return new Expression.Literal(call.position(), Expression.LiteralKind.STRING, text);
    }

    private Query.NullOrder nullOrder(boolean down) {
        boolean first = switch (nulls) {
            case NULLS_FIRST -> true;
            case NULLS_LAST -> false;
            case NULLS_FIRST_ON_ASC_LAST_ON_DESC -> !down;
            case NULLS_LAST_ON_ASC_FIRST_ON_DESC -> down;
        };
        return first ? Query.NullOrder.FIRST : Query.NullOrder.LAST;
    }
}
