package dev.skein.planner.syntax;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Searches and rewrites syntax trees, which are made of this package's records, lists and optionals.

public final class SyntaxTrees {
    private record Shape(Constructor<?> constructor, List<Method> accessors) {}

    private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            RecordComponent[] components = type.getRecordComponents();
            Class<?>[] types =
                    Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
            try {
                return new Shape(
                        type.getDeclaredConstructor(types),
                        Stream.of(components).map(RecordComponent::getAccessor).toList());
            } catch (NoSuchMethodException impossible) {
                throw new IllegalStateException(impossible);
            }
        }
    };

    private SyntaxTrees() {}

    /// Offers each node to `replacement`, from the top. It returns what stands in for the node and all below it, or
    /// null to have the node's parts offered.
    @SuppressWarnings("unchecked")
    public static <T> T rewrite(T tree, Function<Object, @Nullable Object> replacement) {
        if (tree instanceof List<?> list) {
            List<Object> items = new ArrayList<>(list.size());
            list.forEach(item -> items.add(rewrite(item, replacement)));
            return (T) List.copyOf(items);
        }
        if (tree instanceof Optional<?> optional) {
            return (T) optional.map(item -> rewrite(item, replacement));
        }
        if (!isNode(tree)) {
            return tree;
        }
        Object replaced = replacement.apply(tree);
        return replaced != null ? (T) replaced : rewriteParts(tree, replacement);
    }

    /// As [#rewrite], but the node itself is not offered.
    @SuppressWarnings("unchecked")
    public static <T> T rewriteParts(T node, Function<Object, @Nullable Object> replacement) {
        Shape shape = SHAPES.get(node.getClass());
        List<@Nullable Object> parts = new ArrayList<>();
        for (Method accessor : shape.accessors) {
            Object part = read(accessor, node);
            parts.add(part == null ? null : rewrite(part, replacement));
        }
        try {
            return (T) shape.constructor.newInstance(parts.toArray());
        } catch (IllegalArgumentException misfit) {
            throw new SkeinException(
                    ErrorCode.UNSUPPORTED, "A macro is not supported where only a plain call can stand", misfit);
        } catch (ReflectiveOperationException failure) {
            throw SkeinException.from(failure.getCause() == null ? failure : failure.getCause());
        }
    }

    /// The outermost nodes that pass a test, in the order of the text. It does not look inside subqueries.
    public static List<Object> find(Object tree, Predicate<Object> test) {
        List<Object> found = new ArrayList<>();
        collect(tree, test, found);
        return found;
    }

    private static void collect(@Nullable Object tree, Predicate<Object> test, List<Object> found) {
        if (tree instanceof List<?> list) {
            list.forEach(item -> collect(item, test, found));
        } else if (tree != null && isNode(tree)) {
            if (test.test(tree)) {
                found.add(tree);
            } else if (!(tree instanceof Query)) {
                SHAPES.get(tree.getClass()).accessors.forEach(accessor -> collect(read(accessor, tree), test, found));
            }
        }
    }

    private static boolean isNode(Object part) {
        return part instanceof Record && !(part instanceof Position);
    }

    private static @Nullable Object read(Method accessor, Object node) {
        try {
            return accessor.invoke(node);
        } catch (ReflectiveOperationException failure) {
            throw SkeinException.from(failure.getCause() == null ? failure : failure.getCause());
        }
    }
}
