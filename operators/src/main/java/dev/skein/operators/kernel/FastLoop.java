package dev.skein.operators.kernel;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Layout;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.vector.DoubleVector;
import dev.skein.core.vector.LongVector;
import dev.skein.core.vector.Vector;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Implementation.Shortcut;
import dev.skein.functions.define.Implementation.Trait;
import dev.skein.functions.define.Range;
import dev.skein.operators.kernel.code.Frame;
import dev.skein.operators.kernel.code.KernelCache;
import dev.skein.operators.kernel.code.Scalar;
import dev.skein.operators.kernel.code.Shape;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One loop over a tree of shortcuts: a single call, or many when fused. Since a shortcut never throws, the loop
/// computes NULL rows like any other, and the result's mask is the union of the inputs'.
final class FastLoop {
    /// A call takes some 40 bytes of code at most, so a kernel stays far below the 8,000 that HotSpot will compile.
    static final int MAX_CALLS = 16;

    private final CallNode root;
    private final Frame frame = new Frame();
    private final List<Node> inputs = new ArrayList<>();

    /// Each after its arguments.
    private final List<Step> steps = new ArrayList<>();

    private final MaskUnion masks = new MaskUnion();
    private final Step tree;
    private int callCount;
    private boolean seesNulls;
    private boolean worthMeasuring;
    private boolean @Nullable [] nulls;
    private Range bounds = Range.ALL;

    /// A leaf has no shortcut.
    private static final class Step {
        final Node node;
        final @Nullable Shortcut shortcut;
        final List<Step> arguments;
        final Scalar scalar;
        Range bounds = Range.ALL;

        Step(Node node, @Nullable Shortcut shortcut, List<Step> arguments, Scalar scalar) {
            this.node = node;
            this.shortcut = shortcut;
            this.arguments = arguments;
            this.scalar = scalar;
        }
    }

    FastLoop(CallNode root, int maxCalls) {
        this.root = root;
        tree = call(root, maxCalls);
    }

    /// The declared shortcut; or the method itself, if it is already a plain function of numbers that never fails.
    static @Nullable Shortcut shortcut(Implementation implementation, Type result) {
        if (implementation.shortcut() != null
                || !implementation.traits().isEmpty()
                || CheckedLoop.takesResult(implementation.method())) {
            return implementation.shortcut();
        }
        for (Expr argument : implementation.arguments()) {
            if (argument.type().layout() == Layout.WIDE || argument.type().layout() == Layout.BYTES) {
                return null;
            }
        }
        Range bounds = Range.of(result);
        return new Shortcut(implementation.method(), _ -> bounds);
    }

    int callCount() {
        return callCount;
    }

    /// Adds to the rows that loops of this shape have been wanted for, and returns their total.
    long countRows(long rows) {
        return KernelCache.countRows(tree.scalar, rows);
    }

    List<Node> leaves() {
        return steps.stream()
                .filter(step -> step.shortcut == null)
                .map(step -> step.node)
                .toList();
    }

    /// Computes the inputs, and tells whether the loop is right for them. Only then may it run.
    boolean prove() {
        nulls = masks.of(inputs, root.scope.rowCount());
        if (seesNulls && nulls != null) {
            return false;
        }
        Range proven = propagateBounds();
        if (proven == null && worthMeasuring) {
            inputs.forEach(Node::measure);
            proven = propagateBounds();
        }
        if (proven != null) {
            bounds = proven;
        }
        return proven != null;
    }

    Vector store(int count) {
        boolean real = root.term.type.layout() == Layout.DOUBLE;
        Vector result = real ? root.buffer.doubles(count) : Vectors.bound(root.buffer.longs(count), bounds);
        run(Shape.Sink.STORE, values(result), null, count);
        result.borrowNulls(nulls);
        return result;
    }

    int select(int count, int[] selected) {
        if (bounds.max() == 0) {
            return 0;
        }
        return bounds.min() == 1 && nulls == null
                ? Vectors.selectAll(count, selected)
                : run(Shape.Sink.SELECT, selected, nulls, count);
    }

    @Override
    public String toString() {
        return new Shape(tree.scalar, Shape.Sink.STORE, false).toString();
    }

    static Object values(Vector numbers) {
        return numbers instanceof LongVector longs ? longs.values() : ((DoubleVector) numbers).values();
    }

    private int run(Shape.Sink sink, Object target, boolean @Nullable [] mask, int count) {
        for (Step step : steps) {
            if (step.scalar instanceof Scalar.Element element) {
                frame.set(element.slot(), values(step.node.computed()));
            }
        }
        return frame.run(tree.scalar, sink, target, mask, count);
    }

    private @Nullable Range propagateBounds() {
        Range result = null;
        for (Step step : steps) {
            Range[] arguments = new Range[step.arguments.size()];
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = step.arguments.get(i).bounds;
            }
            result = step.shortcut == null
                    ? step.node.bounds()
                    : step.shortcut.proof().resultBounds(arguments);
            if (result == null) {
                return null;
            }
            step.bounds = result;
        }
        return result;
    }

    private Step add(Step step) {
        steps.add(step);
        return step;
    }

    private Step call(CallNode call, int maxCalls) {
        if (call.shortcut == null || callCount == maxCalls || (call != root && call.uses > 1)) {
            return leaf(call);
        }
        callCount++;
        Implementation implementation = call.implementation;
        seesNulls |= implementation.has(Trait.SEES_NULLS);
        worthMeasuring |= CheckedLoop.takesResult(implementation.method());
        List<Step> arguments = new ArrayList<>();
        List<Scalar> scalars = new ArrayList<>();
        for (Node argument : call.arguments) {
            arguments.add(argument instanceof CallNode inner ? call(inner, maxCalls) : leaf(argument));
            scalars.add(arguments.getLast().scalar);
        }
        Method method = call.shortcut.method();
        if (method.getParameterCount() > scalars.size()) {
            scalars.add(frame.addReference(method.getParameterTypes()[scalars.size()], implementation.constant()));
        }
        return add(new Step(call, call.shortcut, arguments, new Scalar.Invoke(method, scalars)));
    }

    private Step leaf(Node node) {
        Scalar scalar = switch (node instanceof ConstantNode literal ? literal.constant : Value.NULL) {
            case Value.Int(long number) -> frame.addNumber(long.class, number);
            case Value.Real(double number) -> frame.addNumber(double.class, Double.doubleToRawLongBits(number));
            default -> {
                inputs.add(node);
                yield frame.addArray(node.term.type.isFloating() ? double.class : long.class);
            }
        };
        return add(new Step(node, null, List.of(), scalar));
    }
}
