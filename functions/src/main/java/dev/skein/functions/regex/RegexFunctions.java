package dev.skein.functions.regex;

import static dev.skein.core.type.Type.BOOLEAN;
import static dev.skein.core.type.Type.INTEGER;
import static dev.skein.core.type.Type.VARCHAR;
import static dev.skein.functions.define.Implementation.Trait.CAN_FAIL;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.Argument;
import dev.skein.functions.Signature;
import dev.skein.functions.define.Calls;
import dev.skein.functions.define.Definition;
import dev.skein.functions.define.Family;
import dev.skein.functions.define.Implementation;
import dev.skein.functions.define.Implementation.Trait;
import dev.skein.functions.define.Overload;
import dev.skein.functions.define.Overload.Implementer;
import dev.skein.functions.define.Overload.Typing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Declares the functions on regular expressions.
public final class RegexFunctions {
    private static final Type TEXTS = Type.list(VARCHAR);
    private static final int MAX_GROUP = 9;

    private RegexFunctions() {}

    public static Family functions() {
        var family = new Family("Regular expressions", Regexes.class);
        Definition matches = family.define("regexp_matches", "Whether the pattern occurs in the text; also `~`");
        forms(matches, "", call -> search("matches", call, 2), BOOLEAN, VARCHAR, VARCHAR);
        Definition whole = family.define("regexp_full_match", "Whether all of the text matches; also `SIMILAR TO`");
        forms(whole, "", call -> search("matchesWhole", call, 2), BOOLEAN, VARCHAR, VARCHAR);
        Definition replace = family.define("regexp_replace", "Replaces the first match, or with the option `g` all");
        forms(replace, "g", RegexFunctions::replace, VARCHAR, VARCHAR, VARCHAR, VARCHAR);
        Definition extract = family.define("regexp_extract", "The first match, a group of it, or a STRUCT of groups");
        forms(extract, "k", call -> extract(call, Calls.integer(0), 2), VARCHAR, VARCHAR, VARCHAR);
        forms(extract, "k", call -> extract(call, call.arguments().get(2), 3), VARCHAR, VARCHAR, VARCHAR, INTEGER);
        forms(extract, "", call -> groups("extractGroups", call), Overload.STRUCT, VARCHAR, VARCHAR, TEXTS);
        Definition all = family.define("regexp_extract_all", "The same for every match")
                .custom(call -> search("extractAll", call, 2, Calls.integer(0)), TEXTS, VARCHAR, VARCHAR);
        forms(all, "", call -> search("extractAll", call, 3).with(CAN_FAIL), TEXTS, VARCHAR, VARCHAR, INTEGER);
        forms(all, "", call -> groups("extractAllGroups", call), Overload.LIST, VARCHAR, VARCHAR, TEXTS);
        Definition split = family.define(
                "string_split_regex str_split_regex regexp_split_to_array", "The pieces between the matches");
        forms(split, "", call -> search("split", call, 2).with(Trait.SEES_NULLS), TEXTS, VARCHAR, VARCHAR);
        family.define("regexp_escape", "A pattern that matches just this text").method("escape", VARCHAR, VARCHAR);
        return family;
    }

    /// Adds a form, and the same with options last. `letters` are the options that only this function takes.
    private static void forms(
            Definition function, String letters, Implementer implementer, Type result, Type... types) {
        Type[] withOptions = Arrays.copyOf(types, types.length + 1);
        withOptions[types.length] = VARCHAR;
        Typing typing = (proposed, arguments) -> check(proposed, arguments, types.length, letters);
        function.foldingConstants()
                .generic(typing, implementer, result, types)
                .generic(typing, implementer, result, withOptions);
    }

    private static Signature check(Signature proposed, List<Argument> arguments, int optionsAt, String letters) {
        String options =
                arguments.size() > optionsAt ? options(arguments.getLast().literal()) : "";
        for (int index = 0; index < options.length(); index++) {
            char letter = options.charAt(index);
            if (("cilmnps \t\n" + letters).indexOf(letter) < 0) {
                throw Calls.invalid(proposed.name() + " has no option '" + letter + "'");
            }
        }
        Regex regex = arguments.get(1).literal() instanceof Value.Bytes source
                ? Regex.compile(source.toString(), options, false)
                : null;
        Type third = optionsAt > 2 ? proposed.parameters().get(2) : VARCHAR;
        if (third.isNested()) {
            List<String> names = Calls.constantTexts(arguments.get(2).literal(), "The names of the groups");
            if (regex == null || names.size() > regex.groupCount()) {
                throw new SkeinException(ErrorCode.BINDER, "The pattern must be a constant with a group for each name");
            }
            Type struct = Type.struct(names, Collections.nCopies(names.size(), VARCHAR));
            return Calls.returning(proposed, proposed.result().equals(Overload.LIST) ? Type.list(struct) : struct);
        }
        if (third.equals(INTEGER) && proposed.result().equals(VARCHAR)) {
            Value group = arguments.get(2).literal();
            if (group == null || (group instanceof Value.Int(long index) && (index < 0 || index > MAX_GROUP))) {
                throw Calls.invalid("The group of regexp_extract must be a constant from 0 to " + MAX_GROUP);
            }
        }
        return proposed;
    }

    private static String options(@Nullable Value options) {
        if (options instanceof Value.Bytes) {
            return options.toString();
        }
        throw Calls.invalid("The options of a regular expression must be constant text");
    }

    private static String options(Expr.Call call, int index) {
        return call.arguments().size() > index
                ? options(Calls.literal(call.arguments().get(index)))
                : "";
    }

    /// Passes the arguments before the options, and then `more`.
    private static Implementation search(String method, Expr.Call call, int optionsAt, Expr... more) {
        List<Expr> arguments = new ArrayList<>(call.arguments().subList(0, optionsAt));
        arguments.addAll(List.of(more));
        return implement(method, arguments, options(call, optionsAt));
    }

    private static Implementation implement(String method, List<Expr> arguments, String options) {
        return Implementation.of(Regexes.class, method, arguments)
                .withConstant(new Regexes.Setup(options, method.equals("matchesWhole")))
                .failingIf(!isValid(arguments.get(1), Calls.text(""), options));
    }

    private static Implementation replace(Expr.Call call) {
        boolean valid = isValid(call.arguments().get(1), call.arguments().get(2), options(call, 3));
        return search("replace", call, 3).failingIf(!valid);
    }

    private static Implementation extract(Expr.Call call, Expr group, int optionsAt) {
        Expr index = group instanceof Expr.Literal(Value.Null _, var _) ? Calls.integer(Integer.MAX_VALUE) : group;
        List<Expr> arguments = List.of(call.arguments().get(0), call.arguments().get(1), index);
        return implement("extract", arguments, options(call, optionsAt)).with(Trait.SLICES);
    }

    private static Implementation groups(String method, Expr.Call call) {
        Type struct = call.type().kind() == Type.Kind.LIST ? call.type().element() : call.type();
        Expr count = Calls.integer(struct.children().size());
        return implement(
                method, List.of(call.arguments().get(0), call.arguments().get(1), count), options(call, 3));
    }

    private static boolean isValid(Expr pattern, Expr replacement, String options) {
        if (!(Calls.literal(pattern) instanceof Value.Bytes source)
                || !(Calls.literal(replacement) instanceof Value.Bytes(byte[] fresh))) {
            return false;
        }
        try {
            Regexes.requireReplacement(Regex.compile(source.toString(), options, false), fresh, 0, fresh.length);
            return true;
        } catch (SkeinException _) {
            return false;
        }
    }
}
