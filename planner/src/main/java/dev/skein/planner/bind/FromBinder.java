package dev.skein.planner.bind;

import dev.skein.planner.syntax.Query;
import dev.skein.planner.syntax.Relation;
import java.util.List;

/// Binds the items of a FROM clause.
final class FromBinder {
    private FromBinder() {}

    static Scope bind(Relation relation, Environment environment) {
        if (UnnestTables.holds(relation, environment)) {
            return UnnestTables.bind(relation, environment);
        }
        return switch (relation) {
            case Relation.Named named -> named(named, environment);
            case Relation.Derived derived ->
                Scope.of(QueryBinder.bind(derived.query(), environment), "unnamed_subquery");
            case Relation.TableFunction function
            when new Macros(ExpressionBinder.withoutColumns(environment, "FROM")).expand(function)
                    instanceof Query body -> Scope.of(QueryBinder.bind(body, environment), function.name());
            case Relation.TableFunction function -> TableFunctions.bind(function, environment);
            case Relation.Description description -> Scope.of(Descriptions.bind(description, environment), null);
            case Relation.Pivot pivot ->
                reshaped(new PivotBinder(pivot.input(), pivot.position(), environment).pivot(pivot), environment);
            case Relation.Unpivot unpivot ->
                reshaped(
                        new PivotBinder(unpivot.input(), unpivot.position(), environment).unpivot(unpivot),
                        environment);
            case Relation.Aliased aliased -> aliased(aliased, environment);
            case Relation.Sampled sampled -> Sampling.bind(sampled, environment);
            case Relation.Join join -> JoinBinder.bind(join, environment);
        };
    }

    private static Scope reshaped(Query query, Environment environment) {
        return Scope.of(QueryBinder.bind(query, environment), "unnamed_pivot");
    }

    private static Scope named(Relation.Named named, Environment environment) {
        environment.binding().budget().countRelation(named.position());
        if (InformationSchema.holds(named)) {
            String view = named.parts().getLast();
            return Scope.of(new InformationSchema(environment.binding(), named.position()).view(view), view);
        }
        String name = named.nameInDefaultSchema();
        CommonTable table = named.parts().size() == 1 ? environment.commonTable(name) : null;
        if (table != null) {
            return Scope.of(table.reference(), name);
        }
        return environment.binding().tables().open(name, named.position(), environment::commonTableNames);
    }

    /// The alias of a series also names its one column.
    private static Scope aliased(Relation.Aliased aliased, Environment environment) {
        boolean namesColumn = aliased.columns().isEmpty()
                && aliased.input() instanceof Relation.TableFunction function
                && TableFunctions.isSeries(function);
        return bind(aliased.input(), environment)
                .aliased(
                        aliased.position(),
                        aliased.alias(),
                        namesColumn ? List.of(aliased.alias()) : aliased.columns());
    }
}
