package dev.skein.planner.bind;

import dev.skein.core.plan.Comparison;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.planner.algebra.Calls;
import dev.skein.planner.algebra.Literals;
import dev.skein.planner.algebra.RelTypes;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Names;
import dev.skein.planner.syntax.Position;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/// Binds the syntax of nested values, and the functions on them that take more than values.
record NestedBinder(ExpressionBinder expressions) {
    RexNode bind(Expression.Nested expression) {
        Position position = expression.position();
        return switch (expression) {
            case Expression.Lambda _ -> throw position.bindError("This function takes no lambda here");
            case Expression.ArrayLiteral array ->
                function("list_value", expressions.operands(array.elements()), position);
            case Expression.ArrayQuery array -> new SubqueryBinder(expressions).array(array);
            case Expression.Subscript subscript ->
                subscript(expressions.operand(subscript.value()), expressions.operand(subscript.index()));
            case Expression.Slice slice -> expressions.bind(asCall(slice));
            case Expression.Field field ->
                field(expressions.operand(field.value()), field.name()).node();
            case Expression.AnyElement any -> new LambdaBinder(expressions).any(any);
        };
    }

    /// Null for a call that the registry can resolve by itself.
    @Nullable
    RexNode call(Expression.Call call) {
        if (!call.equals(new Expression.Call(call.position(), call.name(), call.arguments()))) {
            return null;
        }
        List<Expression> arguments = call.arguments();
        return switch (call.name()) {
            case "struct_pack" -> pack(arguments, call.position()).node();
            case "struct_insert", "struct_update" -> {
                if (arguments.size() < 2) {
                    throw call.position().bindError(call.name() + " takes a STRUCT, and then name := value");
                }
                Operand added = pack(arguments.subList(1, arguments.size()), call.position());
                yield function(call.name(), List.of(expressions.operand(arguments.getFirst()), added), call.position());
            }
            case "array_to_string_comma_default" -> {
                List<Expression> plain = arguments.stream()
                        .map(given -> given instanceof Expression.Named named
                                        && named.name().equalsIgnoreCase("sep")
                                ? named.value()
                                : given)
                        .toList();
                yield function(call.name(), expressions.operands(plain), call.position());
            }
            case "regexp_split_to_table" ->
                expressions.bind(
                        Rewrites.call("unnest", new Expression.Call(call.position(), "string_split_regex", arguments)));
            case "unnest", "unlist", "generate_subscripts" -> new UnnestBinder(expressions).value(call);
            default -> new LambdaBinder(expressions).call(call);
        };
    }

    Operand field(Operand value, String name) {
        Position position = value.position();
        Type type = value.type();
        if (type.kind() == Type.Kind.LIST || (!type.isNested() && !type.equals(Type.NULL) && !type.equals(Type.JSON))) {
            throw position.bindError("A value of the type " + type + " has no field " + Names.quote(name));
        }
        Operand key = new Operand(Literals.of(Type.VARCHAR, Value.text(name)), true, position);
        return new Operand(type.equals(Type.NULL) ? value.node() : subscript(value, key), false, position);
    }

    static RexNode fieldAt(RexNode struct, int index) {
        RexNode place = Literals.of(Type.BIGINT, new Value.Int(index + 1L));
        return Calls.function(
                "struct_extract_at",
                true,
                List.of(struct, place),
                RelTypes.typeOf(struct).member(index));
    }

    private RexNode subscript(Operand value, Operand index) {
        String function = switch (value.type().kind()) {
            case MAP -> "map_extract_value";
            case JSON -> "json_extract";
            default -> "array_extract";
        };
        return function(function, List.of(value, index), value.position());
    }

    /// A bound that is left out is the end from which, or to which, the step goes.
    private static Expression asCall(Expression.Slice slice) {
        Position position = slice.position();
        List<Expression> arguments = new ArrayList<>(List.of(slice.value()));
        arguments.add(slice.first() != null ? slice.first() : end(1, slice.step(), position));
        arguments.add(slice.last() != null ? slice.last() : end(-1, slice.step(), position));
        if (slice.step() != null) {
            arguments.add(slice.step());
        }
        return new Expression.Call(position, "list_slice", arguments);
    }

    private static Expression end(int forwards, @Nullable Expression step, Position position) {
        Expression place = Rewrites.number(position, forwards);
        if (step == null) {
            return place;
        }
        Expression backwards = new Expression.Compare(position, Comparison.LESS, step, Rewrites.number(position, 0));
        return Rewrites.call("if", backwards, Rewrites.number(position, -forwards), place);
    }

    /// A bare column names its field.
    private Operand pack(List<Expression> arguments, Position position) {
        if (arguments.isEmpty()) {
            throw position.unsupported("A STRUCT without fields", "Write row()");
        }
        List<String> names = new ArrayList<>();
        List<RexNode> values = new ArrayList<>();
        for (Expression argument : arguments) {
            switch (argument) {
                case Expression.Named named -> names.add(named.name());
                case Expression.Column column -> names.add(SelectList.nameOf(column, expressions));
                default -> throw argument.position().bindError("A field of a STRUCT needs a name. Write name := value");
            }
            values.add(expressions.bind(argument instanceof Expression.Named named ? named.value() : argument));
        }
        return struct(names, values, position);
    }

    static Operand struct(List<String> names, List<RexNode> values, Position position) {
        Type type = position.locating(
                () -> Type.struct(names, values.stream().map(RelTypes::typeOf).toList()));
        return new Operand(Calls.function("struct_pack", true, values, type), false, position);
    }

    private RexNode function(String name, List<Operand> operands, Position position) {
        return new CallBinder(expressions).resolve(name, operands, position);
    }
}
