package dev.skein.planner.optimize.unnest;

import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;

/// A column of an enclosing query.
record OuterColumn(CorrelationId variable, int field) {
    static OuterColumn of(RexFieldAccess access) {
        return new OuterColumn(
                ((RexCorrelVariable) access.getReferenceExpr()).id,
                access.getField().getIndex());
    }
}
