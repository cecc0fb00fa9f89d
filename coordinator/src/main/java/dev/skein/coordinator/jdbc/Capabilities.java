package dev.skein.coordinator.jdbc;

import dev.skein.coordinator.Metadata;
import dev.skein.coordinator.Session;
import java.lang.constant.ConstantDesc;
import java.lang.reflect.Method;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The answers to those questions of [DatabaseMetaData] that depend on nothing.
final class Capabilities {
    private static final Set<String> TRUE = Set.of("""
            allTablesAreSelectable isCatalogAtStart nullPlusNonNullIsNull nullsAreSortedAtEnd
            storesMixedCaseIdentifiers storesMixedCaseQuotedIdentifiers supportsBatchUpdates
            supportsCatalogsInDataManipulation supportsColumnAliasing supportsCorrelatedSubqueries
            supportsExpressionsInOrderBy supportsFullOuterJoins supportsGroupBy supportsGroupByBeyondSelect
            supportsGroupByUnrelated supportsLikeEscapeClause supportsLimitedOuterJoins supportsOrderByUnrelated
            supportsNonNullableColumns supportsOuterJoins
            supportsSchemasInDataManipulation supportsSubqueriesInComparisons
            supportsSubqueriesInExists supportsSubqueriesInIns supportsSubqueriesInQuantifieds
            supportsTableCorrelationNames supportsUnion supportsUnionAll usesLocalFilePerTable usesLocalFiles
            """.split("\\s+"));

    private Capabilities() {}

    /// What is not named here is false, empty, or 0, which for a limit means none, and for isolation no transactions.
    static @Nullable ConstantDesc answer(Method question) {
        return switch (question.getName()) {
            case "getDatabaseProductName" -> Metadata.PRODUCT;
            case "getDriverName" -> Metadata.PRODUCT + " embedded";
            case "getDatabaseProductVersion", "getDriverVersion" -> Metadata.VERSION;
            case "getDatabaseMajorVersion", "getDriverMajorVersion" -> SkeinDriver.versionPart(0);
            case "getDatabaseMinorVersion", "getDriverMinorVersion" -> SkeinDriver.versionPart(1);
            case "getJDBCMajorVersion" -> 4;
            case "getJDBCMinorVersion" -> 2;
            case "getIdentifierQuoteString" -> "\"";
            case "getSearchStringEscape" -> Metadata.ESCAPE;
            case "getSQLKeywords" -> String.join(",", Metadata.KEYWORDS);
            case "getCatalogSeparator" -> ".";
            case "getCatalogTerm" -> "catalog";
            case "getSchemaTerm" -> "schema";
            case "getProcedureTerm" -> "procedure";
            case "getMaxStatementLength" -> Session.MAX_STATEMENT_BYTES;
            case "getSQLStateType" -> DatabaseMetaData.sqlStateSQL;
            case "getResultSetHoldability" -> ResultSet.HOLD_CURSORS_OVER_COMMIT;
            default -> usual(question);
        };
    }

    private static @Nullable ConstantDesc usual(Method question) {
        Class<?> type = question.getReturnType();
        if (type == boolean.class || type == int.class) {
            return TRUE.contains(question.getName()) ? 1 : 0;
        }
        return type == String.class ? "" : null;
    }
}
