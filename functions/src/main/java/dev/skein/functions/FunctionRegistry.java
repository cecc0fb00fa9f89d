package dev.skein.functions;

import static java.util.stream.Collectors.joining;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.functions.aggregate.OrderKeys;
import dev.skein.functions.define.Definition;
import dev.skein.functions.define.Domain;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Overload;
import dev.skein.functions.format.FormatFunctions;
import dev.skein.functions.json.JsonFunctions;
import dev.skein.functions.logic.GenericFunctions;
import dev.skein.functions.logic.LogicFunctions;
import dev.skein.functions.nested.ListFunctions;
import dev.skein.functions.nested.MapFunctions;
import dev.skein.functions.nested.NestedFunctions;
import dev.skein.functions.nested.StructFunctions;
import dev.skein.functions.number.Bits;
import dev.skein.functions.number.NumberFunctions;
import dev.skein.functions.number.SpecialFunctions;
import dev.skein.functions.regex.RegexFunctions;
import dev.skein.functions.text.Encodings;
import dev.skein.functions.text.Graphemes;
import dev.skein.functions.text.Paths;
import dev.skein.functions.text.Reshaping;
import dev.skein.functions.text.Similarity;
import dev.skein.functions.text.TextFunctions;
import dev.skein.functions.time.Epochs;
import dev.skein.functions.time.Spans;
import dev.skein.functions.time.TimeFunctions;
import dev.skein.functions.time.TimeTexts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// The scalar functions and operators, by lower-case name.
public final class FunctionRegistry {
    private static final FunctionRegistry BUILT_IN = new FunctionRegistry(List.of(
            NumberFunctions.operators(),
            NumberFunctions.functions(),
            SpecialFunctions.functions(),
            Bits.functions(),
            TextFunctions.functions(),
            Reshaping.functions(),
            RegexFunctions.functions(),
            FormatFunctions.functions(),
            Graphemes.functions(),
            Similarity.functions(),
            Encodings.functions(),
            Paths.functions(),
            GenericFunctions.functions(),
            OrderKeys.functions(),
            TimeFunctions.functions(),
            Spans.functions(),
            Epochs.functions(),
            TimeTexts.functions(),
            JsonFunctions.functions(),
            LogicFunctions.functions(),
            ListFunctions.functions(),
            StructFunctions.functions(),
            MapFunctions.functions(),
            NestedFunctions.functions()));

    private final List<Family> families;
    private final Map<String, Definition> definitions = new HashMap<>();

    private FunctionRegistry(List<Family> families) {
        this.families = families;
        for (Family family : families) {
            for (Definition definition : family.definitions()) {
                for (String name : definition.names()) {
                    if (definitions.put(name, definition) != null) {
                        throw new IllegalArgumentException("The function " + name + " is defined twice");
                    }
                }
            }
        }
        // An extension comes first, since an overload that takes any type would otherwise hide it.
        families.stream()
                .flatMap(family -> family.extensions().stream())
                .forEach(extension -> definition(extension.name()).overloads().addAll(0, extension.overloads()));
    }

    public static FunctionRegistry builtIn() {
        return BUILT_IN;
    }

    /// Every name, aliases included.
    public Set<String> names() {
        return Collections.unmodifiableSet(definitions.keySet());
    }

    /// Chooses the overload that the arguments reach by the cheapest implicit casts, or fails with BINDER.
    public Signature resolve(String name, List<Argument> arguments) {
        Definition definition = definition(name);
        Overload best = null;
        int bestCost = Coercions.IMPOSSIBLE;
        boolean tied = false;
        for (Overload overload : definition.overloads()) {
            int cost = cost(overload, arguments);
            if (cost < bestCost) {
                best = overload;
                bestCost = cost;
                tied = false;
            } else if (cost == bestCost) {
                tied = true;
            }
        }
        if (best == null) {
            throw mismatch("No form of %s takes (%s). Cast the arguments to one of: %s", definition, arguments);
        }
        if (tied && arguments.stream().anyMatch(Coercions::isTextLiteral)) {
            throw mismatch("Several forms of %s fit (%s). Cast the text to choose among: %s", definition, arguments);
        }
        List<Type> parameters = new ArrayList<>(arguments.size());
        for (int i = 0; i < arguments.size(); i++) {
            parameters.add(instantiate(best.parameter(i), arguments.get(i).type()));
        }
        return best.typing()
                .settle(new Signature(definition.name(), List.copyOf(parameters), best.result()), arguments);
    }

    /// How to compute a call whose arguments have the types that [#resolve] gave.
    public Implementation implement(Expr.Call call) {
        for (Overload overload : definition(call.function()).overloads()) {
            if (matches(overload, call.arguments())) {
                return overload.implementer().implement(call);
            }
        }
        throw new IllegalArgumentException("The call was not resolved: " + call);
    }

    /// Whether the function itself can fail, whatever its arguments do.
    public boolean canFail(Expr.Call call) {
        return implement(call).has(Implementation.Trait.CAN_FAIL);
    }

    public boolean isDeterministic(String name) {
        return definition(name).isDeterministic();
    }

    /// Whether [#resolve] wants the values of all constant arguments, and not just of literals.
    public boolean foldsConstants(String name) {
        return definition(name).foldsConstants();
    }

    List<Family> families() {
        return families;
    }

    /// The parameters as messages and the documentation show them.
    static String describe(Overload overload) {
        return overload.parameters().stream()
                .map(FunctionRegistry::describe)
                .collect(joining(", ", "(", overload.variadic() ? ", ...)" : ")"));
    }

    static String describe(Type type) {
        return type.equals(Overload.ANY) ? "ANY" : type.kind().name();
    }

    private Definition definition(String name) {
        Definition definition = definitions.get(name);
        if (definition == null) {
            throw new SkeinException(ErrorCode.BINDER, "There is no function named " + name);
        }
        return definition;
    }

    private static int cost(Overload overload, List<Argument> arguments) {
        if (!overload.takes(arguments.size())) {
            return Coercions.IMPOSSIBLE;
        }
        long total = 0;
        for (int i = 0; i < arguments.size(); i++) {
            total += Coercions.cost(arguments.get(i), overload.parameter(i));
        }
        return (int) Math.min(total, Coercions.IMPOSSIBLE);
    }

    private static Type instantiate(Type parameter, Type argument) {
        if (parameter.equals(Overload.ANY)) {
            return argument;
        }
        if (parameter.isNested() && parameter.children().isEmpty()) {
            return argument.isNested() ? argument.unsized() : NestedCoercions.ofNulls(parameter.kind());
        }
        return parameter.equals(Overload.DECIMAL) ? Domain.asDecimal(argument) : parameter;
    }

    private static boolean matches(Overload overload, List<Expr> arguments) {
        if (!overload.takes(arguments.size())) {
            return false;
        }
        for (int i = 0; i < arguments.size(); i++) {
            Type.Kind wanted = overload.parameter(i).kind();
            if (wanted != Overload.ANY.kind()
                    && wanted != arguments.get(i).type().kind()) {
                return false;
            }
        }
        return true;
    }

    private static SkeinException mismatch(String message, Definition definition, List<Argument> arguments) {
        String given = arguments.stream().map(each -> each.type().toString()).collect(joining(", "));
        String forms =
                definition.overloads().stream().map(FunctionRegistry::describe).collect(joining(", "));
        return new SkeinException(ErrorCode.BINDER, message.formatted(definition.name(), given, forms));
    }
}
