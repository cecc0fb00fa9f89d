package dev.skein.functions.nested;

import static dev.skein.core.type.Type.BOOLEAN;
import static dev.skein.core.type.Type.INTEGER;
import static dev.skein.core.type.Type.VARCHAR;
import static dev.skein.functions.define.Overload.ANY;
import static dev.skein.functions.define.Overload.STRUCT;
import static dev.skein.functions.nested.Formulas.giving;
import static dev.skein.functions.nested.Formulas.misuse;

import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.core.vector.VectorBuffer;
import dev.skein.functions.Argument;
import dev.skein.functions.Signature;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Overload.Implementer;
import dev.skein.functions.define.Overload.Typing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The functions on STRUCTs. Named arguments reach them packed into one STRUCT.
public final class StructFunctions {
    private StructFunctions() {}

    public static Family functions() {
        var family = new Family("Structs", StructFunctions.class);
        Implementer pack = Row.strictIn(0, Lists::pack);
        Typing tuple = (proposed, _) -> giving(proposed, Type.tuple(proposed.parameters()));
        family.define("row", "A tuple of the arguments; also `(a, b)`")
                .generic(tuple, pack, STRUCT)
                .variadic(tuple, pack, STRUCT);
        family.define("struct_pack", "A STRUCT of the arguments `name := value`; also `{name: value}`")
                .generic(tuple, pack, STRUCT)
                .variadic(tuple, pack, STRUCT);
        family.define("struct_extract", "`s.name`, `s['name']`, or `t[1]` of a tuple")
                .foldingConstants()
                .generic(StructFunctions::byNameOrPlace, StructFunctions::extract, ANY, STRUCT, ANY);
        family.define("struct_extract_at", "The field at a place, from 1")
                .foldingConstants()
                .generic(StructFunctions::extracted, StructFunctions::extract, ANY, STRUCT, ANY);
        family.define("struct_concat", "The fields of all the arguments")
                .variadic(merged(false), StructFunctions::merge, STRUCT, STRUCT);
        family.define("struct_insert", "Adds the fields `name := value`")
                .generic(merged(false), StructFunctions::merge, STRUCT, STRUCT, STRUCT);
        family.define("struct_update", "Replaces or adds the fields `name := value`")
                .generic(merged(true), StructFunctions::merge, STRUCT, STRUCT, STRUCT);
        family.define("struct_keys", "The fields' names").custom(StructFunctions::keys, Type.list(VARCHAR), STRUCT);
        family.define("struct_values", "The fields as a tuple")
                .generic(
                        Formulas.from(type -> Type.tuple(type.children())),
                        call -> Formulas.of(call.arguments(), List::getFirst),
                        STRUCT,
                        STRUCT);
        family.define("struct_contains struct_has", "Whether a field of a tuple equals the value")
                .generic(StructFunctions::searched, search("list_contains"), BOOLEAN, STRUCT, ANY);
        family.extend("contains").generic(StructFunctions::searched, search("list_contains"), BOOLEAN, STRUCT, ANY);
        family.define("struct_position struct_indexof", "The first place of a value in a tuple, or NULL")
                .generic(StructFunctions::searched, search("list_position"), INTEGER, STRUCT, ANY);
        return family;
    }

    static Signature byNameOrPlace(Signature proposed, List<Argument> arguments) {
        if (arguments.getLast().type().isInteger()
                && !proposed.parameters().getFirst().isTuple()) {
            throw misuse("The fields of " + proposed.parameters().getFirst() + " are chosen by name, not by number");
        }
        return extracted(proposed, arguments);
    }

    static Implementation extract(Expr.Call call) {
        Expr struct = call.arguments().getFirst();
        Expr.Literal key = (Expr.Literal) call.arguments().getLast();
        int field = fieldOf(struct.type(), key.type(), key.value());
        return Implementation.overBatches(List.of(struct), _ -> {
            var elements = new Elements(call.type().layout());
            var conversion = new VectorBuffer();
            return batch ->
                    elements.field(conversion.asBytes(batch.column(0), batch.rowCount()), field, batch.rowCount());
        });
    }

    private static Signature extracted(Signature proposed, List<Argument> arguments) {
        Type struct = proposed.parameters().getFirst();
        Argument key = arguments.getLast();
        return giving(proposed, struct.member(fieldOf(struct, key.type(), key.literal())));
    }

    private static int fieldOf(Type struct, Type keyType, @Nullable Value key) {
        long field;
        if (key instanceof Value.Bytes name && keyType.equals(VARCHAR)) {
            field = struct.fieldIndex(name.toString());
        } else if (key instanceof Value.Int(long place) && keyType.isInteger()) {
            field = place - 1;
        } else {
            throw misuse("A field of a STRUCT is chosen by a literal name, and one of a tuple by a literal number");
        }
        if (field < 0 || field >= struct.children().size()) {
            throw misuse(struct + " has no field " + (key instanceof Value.Bytes ? "\"" + key + "\"" : field + 1));
        }
        return (int) field;
    }

    private static Typing merged(boolean replacing) {
        return (proposed, _) -> {
            List<String> names = new ArrayList<>();
            List<Type> fields = new ArrayList<>();
            Type first = proposed.parameters().getFirst();
            for (Type struct : proposed.parameters()) {
                for (int i = 0; i < struct.children().size(); i++) {
                    int old = replacing && !struct.isTuple()
                            ? first.fieldIndex(struct.names().get(i))
                            : -1;
                    if (old >= 0 && old < names.size()) {
                        names.set(old, struct.names().get(i));
                        fields.set(old, struct.member(i));
                    } else {
                        names.addAll(
                                struct.isTuple()
                                        ? List.of()
                                        : List.of(struct.names().get(i)));
                        fields.add(struct.member(i));
                    }
                }
            }
            if (!names.isEmpty() && names.size() != fields.size()) {
                throw misuse(proposed.name() + " cannot mix fields with names and without");
            }
            return giving(proposed, Type.struct(names, fields));
        };
    }

    /// Of several fields with one name, the last counts.
    private static Implementation merge(Expr.Call call) {
        Type type = call.type();
        return Formulas.of(call.arguments(), structs -> {
            List<Expr> fields =
                    new ArrayList<>(Collections.nCopies(type.children().size(), structs.getFirst()));
            int next = 0;
            for (Expr struct : structs) {
                for (int i = 0; i < struct.type().children().size(); i++) {
                    int place = type.isTuple()
                            ? next++
                            : type.fieldIndex(struct.type().names().get(i));
                    fields.set(place, Formulas.field(struct, i));
                }
            }
            return new Expr.Call("row", fields, type);
        });
    }

    private static Implementation keys(Expr.Call call) {
        Type struct = call.arguments().getFirst().type();
        if (struct.names().size() != struct.children().size()) {
            throw misuse("The fields of a tuple have no names");
        }
        Value names = NestedBuilder.of(
                call.type(), struct.names().stream().map(Value::text).toList());
        return Formulas.of(
                call.arguments(), given -> Formulas.unlessNull(given.getFirst(), new Expr.Literal(names, call.type())));
    }

    private static Signature searched(Signature proposed, List<Argument> arguments) {
        Type tuple = proposed.parameters().getFirst();
        if (!tuple.isTuple()) {
            throw misuse(proposed.name() + " takes a tuple, not " + tuple);
        }
        Type common = Formulas.common(Formulas.common(tuple.children()), arguments.getLast());
        Type uniform = Type.tuple(Collections.nCopies(tuple.children().size(), common));
        return new Signature(proposed.name(), List.of(uniform, common), proposed.result());
    }

    private static Implementer search(String listFunction) {
        return call -> Formulas.of(call.arguments(), given -> {
            Expr tuple = given.getFirst();
            List<Expr> fields = new ArrayList<>();
            tuple.type().children().forEach(_ -> fields.add(Formulas.field(tuple, fields.size())));
            Expr list = Formulas.unlessNull(tuple, Formulas.list(given.getLast().type(), fields));
            return Formulas.call(listFunction, call.type(), list, given.getLast());
        });
    }
}
