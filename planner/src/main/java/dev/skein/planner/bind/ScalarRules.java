package dev.skein.planner.bind;

import dev.skein.core.SkeinException;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.Signature;
import dev.skein.planner.algebra.Literals;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexUtil;

/// What some scalar functions ask of the binder beyond their signatures.
final class ScalarRules {
    private static final Set<String> ON_DECIMALS = Set.of("+", "-", "*", "%", "round", "round_even", "trunc");

    private ScalarRules() {}

    /// Computes the constant arguments of a function whose type depends on their values.
    static List<Operand> prepare(String name, List<Operand> operands, Binding binding) {
        for (Operand operand : name.equals("try") ? operands : List.<Operand>of()) {
            if (!RexUtil.isDeterministic(operand.node()) || RexUtil.SubQueryFinder.find(operand.node()) != null) {
                throw operand.position().bindError("TRY cannot hold a volatile function or a subquery");
            }
        }
        if (name.equals("||") || name.equals("concat")) {
            requireAllOrNoLists(operands);
        }
        if (!binding.dialect().functions().foldsConstants(name)) {
            return operands;
        }
        return operands.stream().map(operand -> folded(operand, binding)).toList();
    }

    /// A bare NULL makes the whole call a bare NULL where the result's type would have come from the arguments.
    static boolean isUntypedNull(Signature signature, List<Operand> operands) {
        boolean open = signature.name().equals("||")
                ? !signature.result().isNested()
                : signature.result().isDecimal() && ON_DECIMALS.contains(signature.name());
        return open
                && operands.stream()
                        .anyMatch(operand -> operand.type().equals(Type.NULL) && Literals.read(operand.node()) != null);
    }

    private static void requireAllOrNoLists(List<Operand> operands) {
        boolean lists = operands.stream().anyMatch(operand -> operand.type().kind() == Type.Kind.LIST);
        for (Operand operand : lists ? operands : List.<Operand>of()) {
            if (operand.type().kind() != Type.Kind.LIST && !operand.type().equals(Type.NULL)) {
                throw operand.position()
                        .bindError("Cannot concatenate a list and a " + operand.type() + ". Cast one of them");
            }
        }
    }

    private static Operand folded(Operand operand, Binding binding) {
        Type type = operand.type();
        boolean wanted = type.equals(Type.VARCHAR) || type.isInteger() || type.kind() == Type.Kind.LIST;
        if (operand.bare() || !wanted || !Constants.isConstant(operand.node())) {
            return operand;
        }
        try {
            Value value = binding.constants().evaluate(operand.node(), operand.position());
            return new Operand(Literals.of(type, value), true, operand.position(), operand.onCast());
        } catch (SkeinException failure) {
            // The call may lie in a branch that no row reaches.
            return switch (failure.code()) {
                case CONVERSION, OVERFLOW, INVALID_INPUT -> operand;
                default -> throw failure;
            };
        }
    }
}
