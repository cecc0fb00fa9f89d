package dev.skein.planner.syntax;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import java.util.function.Supplier;

/// A place in a script. Lines and columns count from 1, and columns count code points.
public record Position(int line, int column) {
    /// An error whose message is `problem`, this place, and `advice` unless that is empty.
    public SkeinException error(ErrorCode code, String problem, String advice) {
        String message = problem + " at line " + line + ", column " + column;
        return new SkeinException(code, advice.isEmpty() ? message : message + ". " + advice);
    }

    /// Adds this place to the first sentence of a failure that has none.
    public <T> T locating(Supplier<T> work) {
        try {
            return work.get();
        } catch (SkeinException e) {
            String[] sentences = e.getMessage().split("\\. (?=[A-Z])", 2);
            throw error(e.code(), sentences[0], sentences.length > 1 ? sentences[1] : "");
        }
    }

    public SkeinException bindError(String problem) {
        return error(ErrorCode.BINDER, problem, "");
    }

    public SkeinException unsupported(String feature, String advice) {
        return error(ErrorCode.UNSUPPORTED, feature + " is not supported", advice);
    }
}
