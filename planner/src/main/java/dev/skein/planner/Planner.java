package dev.skein.planner;

import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.type.Field;
import dev.skein.planner.syntax.Query;
import dev.skein.planner.syntax.Statement;
import dev.skein.planner.syntax.View;
import java.util.List;

/// The way into the planner. Thread-safe, and cheap to make.
public final class Planner {
    private final Catalog catalog;
    private final Runner runner;

    public Planner(Catalog catalog, Runner runner) {
        this.catalog = catalog;
        this.runner = runner;
    }

    /// The statements of a script, which are separated by semicolons. There are none if it holds only comments.
    public static List<Statement> parse(String script) {
        throw new SkeinException(ErrorCode.UNSUPPORTED, "No parser yet");
    }

    /// Without `optimize`, only the rewrites that a plan needs in order to run are made.
    public PlannedQuery plan(Query query, boolean optimize) {
        throw new SkeinException(ErrorCode.UNSUPPORTED, "No binder yet");
    }

    /// The columns of a query's result, for DESCRIBE.
    public List<Field> describe(Query query) {
        throw new SkeinException(ErrorCode.UNSUPPORTED, "No binder yet");
    }

    /// Fails unless the view could be queried once it is stored, in place of any view of its name.
    public void check(View view) {
        throw new SkeinException(ErrorCode.UNSUPPORTED, "No binder yet");
    }
}
