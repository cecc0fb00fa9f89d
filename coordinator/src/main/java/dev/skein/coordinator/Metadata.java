package dev.skein.coordinator;

import dev.skein.core.Cancellation;
import dev.skein.core.ErrorCode;
import dev.skein.core.SkeinException;
import dev.skein.core.plan.Expr;
import dev.skein.core.type.Field;
import dev.skein.core.type.Type;
import dev.skein.core.type.Value;
import dev.skein.functions.FunctionRegistry;
import dev.skein.functions.aggregate.Aggregates;
import dev.skein.planner.Parameters;
import dev.skein.planner.TableSource;
import dev.skein.planner.syntax.View;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What a session's catalog holds, as JDBC and Flight SQL ask for it. In both, a pattern is that of LIKE, with a
/// backslash as its escape, and null matches everything. Names match without regard to case, as they do in SQL.
public final class Metadata {
    public static final String PRODUCT = "Skein";
    public static final String VERSION = "0.1.0";

    /// The one catalog and the one schema, under DuckDB's names.
    public static final String CATALOG = "memory";

    public static final String SCHEMA = "main";
    public static final String ESCAPE = "\\";

    /// The words that a client must quote besides the standard's.
    public static final List<String> KEYWORDS =
            List.of("ANALYZE", "ANTI", "ASOF", "ILIKE", "LIMIT", "OFFSET", "PIVOT", "POSITIONAL", "QUALIFY", "SEMI");

    public enum Kind {
        TABLE,
        VIEW
    }

    public record Table(String name, Kind kind) {}

    private final Coordinator coordinator;
    private final Session session;
    private final SessionCatalog catalog;

    Metadata(Coordinator coordinator, Session session) {
        this.coordinator = coordinator;
        this.session = session;
        this.catalog = new SessionCatalog(coordinator, session, new Cancellation());
    }

    public boolean hasSchema(@Nullable String catalogName, @Nullable String schemaPattern) {
        return (catalogName == null || catalogName.equalsIgnoreCase(CATALOG)) && matches(SCHEMA, schemaPattern);
    }

    /// By name. With no `kinds`, those of every kind.
    public List<Table> tables(
            @Nullable String catalogName,
            @Nullable String schemaPattern,
            @Nullable String namePattern,
            Collection<String> kinds) {
        if (!hasSchema(catalogName, schemaPattern)) {
            return List.of();
        }
        return catalog.names().stream()
                .map(name -> new Table(name, catalog.view(name) == null ? Kind.TABLE : Kind.VIEW))
                .filter(table -> kinds.isEmpty() || kinds.stream().anyMatch(table.kind.name()::equalsIgnoreCase))
                .filter(table -> matches(table.name, namePattern))
                .toList();
    }

    /// None for a table that cannot be read or a view that no longer binds, so that one does not hide the others.
    public List<Field> columns(Table table) {
        try (catalog) {
            if (catalog.view(table.name) instanceof View view) {
                return session.binding(Parameters.none(), (planner, _) -> planner.describe(view));
            }
            return catalog.table(table.name) instanceof TableSource source
                    ? source.spec().columns()
                    : List.of();
        } catch (SkeinException failure) {
            if (failure.code() == ErrorCode.INTERNAL || failure.code() == ErrorCode.OUT_OF_MEMORY) {
                throw failure;
            }
            return List.of();
        }
    }

    /// The scalar and aggregate functions, by name.
    public List<String> functions(@Nullable String namePattern) {
        return Stream.concat(FunctionRegistry.builtIn().names().stream(), Aggregates.names().stream())
                .filter(name -> Character.isLetter(name.charAt(0)) && matches(name, namePattern))
                .sorted(Comparator.naturalOrder())
                .toList();
    }

    public boolean matches(String name, @Nullable String pattern) {
        if (pattern == null || pattern.equals("%")) {
            return true;
        }
        List<Expr> arguments = Stream.of(name, pattern, ESCAPE)
                .<Expr>map(text -> new Expr.Literal(Value.text(text), Type.VARCHAR))
                .toList();
        return coordinator
                .localWorker()
                .evaluate(new Expr.Call("ilike", arguments, Type.BOOLEAN))
                .equals(Value.TRUE);
    }
}
