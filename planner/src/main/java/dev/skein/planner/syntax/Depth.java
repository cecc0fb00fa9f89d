package dev.skein.planner.syntax;

import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;

/// Keeps one statement's syntax tree within [Limits#DEPTH].
final class Depth {
    private int depth;

    /// Builds something `levels` further down the tree.
    <T> T below(int levels, ParserRuleContext node, Supplier<T> builder) {
        depth += levels;
        if (depth > Limits.DEPTH) {
            throw Limits.tooDeep(Tokens.at(node));
        }
        T built = builder.get();
        depth -= levels;
        return built;
    }
}
