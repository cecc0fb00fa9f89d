package dev.skein.planner.optimize.scalar;

import dev.skein.core.plan.Expr;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Flattens AND and OR, and drops their repeated and constant terms and the dead branches of a CASE.
///
///     (a AND true) AND (b AND a)                  =>   a AND b
///     CASE WHEN false THEN x WHEN true THEN y END   =>   y
final class DropDecidedTerms {
    private DropDecidedTerms() {}

    static Expr apply(Expr expression) {
        return switch (expression) {
            case Expr.And and -> Conditions.and(terms(and, Conditions.TRUE, Conditions.FALSE));
            case Expr.Or or -> Conditions.or(terms(or, Conditions.FALSE, Conditions.TRUE));
            case Expr.Case choice -> liveBranches(choice);
            default -> expression;
        };
    }

    private static List<Expr> terms(Expr connective, Expr neutral, Expr deciding) {
        List<Expr> terms = new ArrayList<>();
        Set<Expr> seen = new HashSet<>();
        for (Expr child : connective.children()) {
            for (Expr term : child.getClass() == connective.getClass() ? child.children() : List.of(child)) {
                if (term.equals(deciding)) {
                    return List.of(deciding);
                }
                if (!term.equals(neutral) && (seen.add(term) || !Conditions.isDeterministic(term))) {
                    terms.add(term);
                }
            }
        }
        return terms;
    }

    private static Expr liveBranches(Expr.Case choice) {
        List<Expr> parts = choice.parts();
        List<Expr> live = new ArrayList<>();
        Expr otherwise = parts.getLast();
        for (int part = 0; part + 1 < parts.size(); part += 2) {
            Expr condition = parts.get(part);
            if (condition.equals(Conditions.TRUE)) {
                otherwise = parts.get(part + 1);
                break;
            }
            if (!(condition instanceof Expr.Literal)) {
                live.addAll(parts.subList(part, part + 2));
            }
        }
        live.add(otherwise);
        return live.size() == 1 ? otherwise : new Expr.Case(List.copyOf(live), choice.type());
    }
}
