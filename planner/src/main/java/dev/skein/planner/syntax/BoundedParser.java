package dev.skein.planner.syntax;

import dev.skein.planner.syntax.grammar.SqlParser;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ParserATNSimulator;
import org.antlr.v4.runtime.atn.PredictionContextCache;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.dfa.DFA;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/// The generated parser, with bounds on its recursion and on the predictions that it remembers between scripts.
final class BoundedParser extends SqlParser {
    /// Only the rules that can recur without a bracket are counted. Each level of brackets opens two of them.
    private static final int MAX_RULES = 2 * (Limits.NESTING + 2) + Limits.DEPTH;

    private static final int MAX_REMEMBERED_STATES = 50_000;
    private static final AtomicReference<Predictions> PREDICTIONS = new AtomicReference<>(Predictions.empty());

    private int openRules;

    sealed interface Outcome {}

    record Parsed(ScriptContext script) implements Outcome {}

    record Stuck(Token token) implements Outcome {}

    private BoundedParser(List<Token> tokens) {
        super(new CommonTokenStream(new ListTokenSource(tokens)));
    }

    static Outcome attempt(List<Token> tokens, PredictionMode mode) {
        Predictions predictions = PREDICTIONS.get();
        BoundedParser parser = new BoundedParser(tokens);
        parser.setInterpreter(
                new ParserATNSimulator(parser, _ATN, predictions.decisions.toArray(DFA[]::new), predictions.contexts));
        parser.getInterpreter().setPredictionMode(mode);
        parser.removeErrorListeners();
        parser.setErrorHandler(new BailErrorStrategy());
        try {
            return new Parsed(parser.script());
        } catch (ParseCancellationException stop) {
            return new Stuck(
                    stop.getCause() instanceof RecognitionException cause
                            ? cause.getOffendingToken()
                            : parser.getCurrentToken());
        } finally {
            if (predictions.states() > MAX_REMEMBERED_STATES) {
                PREDICTIONS.compareAndSet(predictions, Predictions.empty());
            }
        }
    }

    @Override
    public void enterRule(ParserRuleContext rule, int state, int index) {
        if (recursWithoutBracket(index)) {
            open();
        }
        super.enterRule(rule, state, index);
    }

    @Override
    public void enterRecursionRule(ParserRuleContext rule, int state, int index, int precedence) {
        open();
        super.enterRecursionRule(rule, state, index, precedence);
    }

    @Override
    public void exitRule() {
        if (recursWithoutBracket(getContext().getRuleIndex())) {
            openRules--;
        }
        super.exitRule();
    }

    @Override
    public void unrollRecursionContexts(ParserRuleContext parent) {
        openRules--;
        super.unrollRecursionContexts(parent);
    }

    private static boolean recursWithoutBracket(int rule) {
        return rule == RULE_statement || rule == RULE_joined;
    }

    private void open() {
        if (++openRules > MAX_RULES) {
            throw Limits.tooDeep(Tokens.at(getCurrentToken()));
        }
    }

    /// ANTLR's own cache is static and only ever grows.
    private record Predictions(List<DFA> decisions, PredictionContextCache contexts) {
        static Predictions empty() {
            List<DFA> decisions = IntStream.range(0, _ATN.getNumberOfDecisions())
                    .mapToObj(decision -> new DFA(_ATN.getDecisionState(decision), decision))
                    .toList();
            return new Predictions(decisions, new PredictionContextCache());
        }

        /// Roughly, since other threads may be adding some.
        int states() {
            int states = 0;
            for (DFA decision : decisions) {
                states += decision.states.size();
            }
            return states;
        }
    }
}
