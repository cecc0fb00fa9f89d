package dev.skein.planner;

import dev.skein.core.plan.Expr;
import dev.skein.planner.syntax.Macro;
import dev.skein.planner.syntax.View;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The tables and views that a statement can name. Names match without regard to case. The planner asks for each
/// table and each list of files once per statement, so a statement sees one version of it.
public interface Catalog {
    /// A view hides a table of the same name.
    @Nullable
    View view(String name);

    @Nullable
    TableSource table(String name);

    /// Every table and view, for suggesting the nearest name.
    Collection<String> names();

    /// The Parquet files of `FROM 'x.parquet'` or `read_parquet(…)`, as the user wrote them: each may be a glob. Throws
    /// NOT_ALLOWED or IO.
    TableSource files(List<String> paths);

    /// Scalar macros and table macros have separate names.
    default @Nullable Macro macro(String name, boolean table) {
        return null;
    }

    default boolean isWritable(String name) {
        return false;
    }

    /// The value of one of the session's settings.
    default Expr.@Nullable Literal setting(String name) {
        return null;
    }

    default SortDefaults sortDefaults() {
        return SortDefaults.STANDARD;
    }
}
