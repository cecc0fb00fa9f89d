package dev.skein.planner;

import dev.skein.core.ErrorCode;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.planner.syntax.Expression;
import dev.skein.planner.syntax.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// What a statement's parameters stand for. As in DuckDB, a value keeps its own type, except that text, like a string
/// literal, takes the type that its place asks for. Confined to one thread.
public final class Parameters {
    private static final Expr.Literal UNKNOWN = new Expr.Literal(Value.NULL, Type.NULL);

    private final Map<String, Expr.Literal> values = new HashMap<>();
    private final Map<String, Type> wanted = new HashMap<>();
    private final boolean open;
    private boolean reached;

    private Parameters(boolean open) {
        this.open = open;
    }

    public static Parameters none() {
        return new Parameters(false);
    }

    /// There is a value for each name.
    public static Parameters of(List<String> names, List<Expr.Literal> values) {
        Parameters parameters = none();
        for (int index = 0; index < names.size(); index++) {
            parameters.values.put(Names.key(names.get(index)), values.get(index));
        }
        return parameters;
    }

    /// Stands in for values that are not known yet, to find out which types the statement wants.
    public static Parameters open() {
        return new Parameters(true);
    }

    public Expr.Literal value(Expression.Parameter parameter) {
        reached = true;
        Expr.Literal value = open ? UNKNOWN : values.get(Names.key(parameter.name()));
        if (value == null) {
            throw parameter
                    .position()
                    .error(
                            ErrorCode.INVALID_INPUT,
                            "The parameter $" + parameter.name() + " has no value",
                            "Only a prepared query takes parameters");
        }
        return value;
    }

    /// Notes that a use of the parameter is cast to `type`. The first use that asks for a type decides.
    public void want(Expression.Parameter parameter, Type type) {
        if (!type.equals(Type.NULL)) {
            wanted.putIfAbsent(Names.key(parameter.name()), type);
        }
    }

    /// The type NULL if no use of the parameter has asked for one.
    public Type wanted(String name) {
        return wanted.getOrDefault(Names.key(name), Type.NULL);
    }

    /// Whether binding got as far as a parameter, so that a failure may be owed to its missing value.
    public boolean reached() {
        return reached;
    }
}
