package dev.skein.operators.kernel;

import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.vector.Dictionary;
import dev.skein.functions.define.BatchFunction;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Implementation.Trait;
import java.util.List;

/// An expression with its methods chosen and its constants prepared. Threads share terms, and equal expressions are
/// one term, so terms compare by identity.
final class Term {
    /// The [#cost] of what should be computed only for the rows that need it.
    static final int EXPENSIVE = 24;

    private static final int NO_COLUMN = -1;
    private static final int OTHER_COLUMNS = -2;

    final Type type;
    final Operation operation;
    final List<Term> arguments;
    final boolean canFail;
    final boolean isVolatile;

    /// Roughly the instructions for one row, up to [#EXPENSIVE].
    final int cost;

    private final int textColumn;

    sealed interface Operation {}

    record Column(int index) implements Operation {}

    record Constant(Value value) implements Operation {}

    record Call(Implementation implementation) implements Operation {}

    record OverBatches(Implementation implementation, BatchFunction.Factory factory) implements Operation {}

    /// Turns the argument, a small integer, into that entry.
    record Decode(Dictionary dictionary) implements Operation {}

    /// Except for IS_NULL, these compute each argument only for the rows that are still open.
    enum Form implements Operation {
        IS_NULL,
        AND,
        OR,
        CASE,
        COALESCE
    }

    Term(Type type, Operation operation, List<Term> arguments) {
        this.type = type;
        this.operation = operation;
        this.arguments = arguments;
        boolean failing = has(operation, Trait.CAN_FAIL);
        boolean changing = has(operation, Trait.VOLATILE);
        int total = ownCost(type, operation);
        int column = NO_COLUMN;
        if (operation instanceof Column(int index)) {
            // A dictionary may hold an empty entry for NULL rows, which is no nested value.
            column = type.layout() == Layout.BYTES && !type.isNested() ? index : OTHER_COLUMNS;
        }
        for (Term argument : arguments) {
            failing |= argument.canFail;
            changing |= argument.isVolatile;
            total = Math.min(EXPENSIVE, total + argument.cost);
            if (argument.textColumn != NO_COLUMN) {
                column = column == NO_COLUMN || column == argument.textColumn ? argument.textColumn : OTHER_COLUMNS;
            }
        }
        canFail = failing;
        isVolatile = changing;
        cost = failing || changing ? EXPENSIVE : total;
        // Functions of nested values expect no more rows than a batch has, which a dictionary may.
        boolean readsNested =
                operation instanceof OverBatches && arguments.stream().anyMatch(each -> each.type.isNested());
        textColumn = changing || readsNested ? OTHER_COLUMNS : column;
    }

    /// The text column on which alone the term depends, or a negative number.
    int soleTextColumn() {
        return textColumn;
    }

    boolean isCheap() {
        return cost < EXPENSIVE;
    }

    private static boolean has(Operation operation, Trait trait) {
        return switch (operation) {
            case Call call -> call.implementation.has(trait);
            case OverBatches call -> call.implementation.has(trait);
            default -> false;
        };
    }

    private static int ownCost(Type type, Operation operation) {
        return switch (operation) {
            case Column _ -> type.layout() == Layout.BYTES ? EXPENSIVE : 1;
            case Constant _ -> 0;
            case Call(Implementation call) -> FastLoop.shortcut(call, type) == null ? EXPENSIVE : 1;
            case Form form -> form == Form.IS_NULL ? 1 : EXPENSIVE;
            case Decode _, OverBatches _ -> EXPENSIVE;
        };
    }
}
