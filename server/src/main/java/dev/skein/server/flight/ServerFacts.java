package dev.skein.server.flight;

import dev.skein.coordinator.Metadata;
import dev.skein.coordinator.Session;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flight.FlightProducer.ServerStreamListener;
import org.apache.arrow.flight.sql.SqlInfoBuilder;
import org.apache.arrow.flight.sql.impl.FlightSql.SqlInfo;
import org.apache.arrow.flight.sql.impl.FlightSql.SqlNullOrdering;
import org.apache.arrow.flight.sql.impl.FlightSql.SqlOuterJoinsSupportLevel;
import org.apache.arrow.flight.sql.impl.FlightSql.SqlSupportedCaseSensitivity;
import org.apache.arrow.flight.sql.impl.FlightSql.SqlSupportedGroupBy;
import org.apache.arrow.flight.sql.impl.FlightSql.SqlSupportedResultSetType;
import org.apache.arrow.flight.sql.impl.FlightSql.SqlSupportedSubqueries;
import org.apache.arrow.flight.sql.impl.FlightSql.SqlSupportedTransaction;
import org.apache.arrow.flight.sql.impl.FlightSql.SqlSupportedUnions;
import org.apache.arrow.flight.sql.impl.FlightSql.SqlTransactionIsolationLevel;

/// Flight SQL's `SqlInfo`. The stock JDBC driver fails on a fact that is missing, so even the empty ones are stated.
final class ServerFacts {
    private static final String[] NO_ESCAPED_FUNCTIONS = {};
    private static final long NO_LIMIT = 0;

    private ServerFacts() {}

    /// Arrow's builder has no way to state the concurrencies.
    static boolean knows(int fact) {
        return SqlInfo.forNumber(fact) instanceof SqlInfo known
                && !known.name().startsWith("SQL_SUPPORTED_CONCURRENCIES");
    }

    /// Sends all facts if none is asked for.
    static void send(List<Integer> asked, ServerStreamListener listener) {
        SqlInfoBuilder facts = new SqlInfoBuilder();
        addServer(facts);
        addSyntax(facts);
        addAbsentFeatures(facts);
        addLimits(facts);
        facts.send(asked.stream().filter(ServerFacts::knows).distinct().toList(), listener);
    }

    private static void addServer(SqlInfoBuilder facts) {
        facts.withFlightSqlServerName(Metadata.PRODUCT)
                .withFlightSqlServerVersion(Metadata.VERSION)
                .withFlightSqlServerArrowVersion(
                        String.valueOf(SqlInfoBuilder.class.getPackage().getImplementationVersion()))
                .withFlightSqlServerReadOnly(false)
                .withFlightSqlServerSql(true)
                .withFlightSqlServerCancel(true)
                .withFlightSqlServerStatementTimeout(0)
                .withSqlDdlTable(true)
                .withSqlSupportsNonNullableColumns(true)
                .withSqlBatchUpdatesSupported(true)
                .withSqlAllTablesAreSelectable(true)
                .withSqlNamedParametersSupported(true)
                .withSqlSupportedResultSetTypes(SqlSupportedResultSetType.SQL_RESULT_SET_TYPE_FORWARD_ONLY);
    }

    private static void addSyntax(SqlInfoBuilder facts) {
        facts.withSqlIdentifierQuoteChar("\"")
                .withSqlIdentifierCase(SqlSupportedCaseSensitivity.SQL_CASE_SENSITIVITY_CASE_INSENSITIVE)
                .withSqlQuotedIdentifierCase(SqlSupportedCaseSensitivity.SQL_CASE_SENSITIVITY_CASE_INSENSITIVE)
                .withSqlSearchStringEscape(Metadata.ESCAPE)
                .withSqlExtraNameCharacters("")
                .withSqlKeywords(Metadata.KEYWORDS.toArray(String[]::new))
                .withSqlCatalogTerm("catalog")
                .withSqlSchemaTerm("schema")
                .withSqlProcedureTerm("procedure")
                .withSqlCatalogAtStart(true)
                .withSqlNullOrdering(SqlNullOrdering.SQL_NULLS_SORTED_AT_END)
                .withSqlNullPlusNullIsNull(true)
                .withSqlSupportsColumnAliasing(true)
                .withSqlSupportsTableCorrelationNames(true)
                .withSqlSupportsDifferentTableCorrelationNames(false)
                .withSqlSupportsExpressionsInOrderBy(true)
                .withSqlSupportsOrderByUnrelated(true)
                .withSqlSupportsLikeEscapeClause(true)
                .withSqlCorrelatedSubqueriesSupported(true)
                .withSqlSupportedGroupBy(
                        SqlSupportedGroupBy.SQL_GROUP_BY_UNRELATED, SqlSupportedGroupBy.SQL_GROUP_BY_BEYOND_SELECT)
                .withSqlSubQueriesSupported(
                        SqlSupportedSubqueries.SQL_SUBQUERIES_IN_COMPARISONS,
                        SqlSupportedSubqueries.SQL_SUBQUERIES_IN_EXISTS,
                        SqlSupportedSubqueries.SQL_SUBQUERIES_IN_INS,
                        SqlSupportedSubqueries.SQL_SUBQUERIES_IN_QUANTIFIEDS)
                .withSqlSupportedUnions(SqlSupportedUnions.SQL_UNION, SqlSupportedUnions.SQL_UNION_ALL)
                .withSqlOuterJoinSupportLevel(
                        SqlOuterJoinsSupportLevel.SQL_LIMITED_OUTER_JOINS,
                        SqlOuterJoinsSupportLevel.SQL_FULL_OUTER_JOINS);
    }

    private static void addAbsentFeatures(SqlInfoBuilder facts) {
        facts.withFlightSqlServerSubstrait(false)
                .withFlightSqlServerTransaction(SqlSupportedTransaction.SQL_SUPPORTED_TRANSACTION_NONE)
                .withFlightSqlServerSubstraitMinVersion("")
                .withFlightSqlServerSubstraitMaxVersion("")
                .withFlightSqlServerTransactionTimeout(0)
                .withFlightSqlServerBulkIngestion(false)
                .withFlightSqlServerBulkIngestionTransaction(false)
                .withSqlDdlCatalog(false)
                .withSqlDdlSchema(false)
                .withSqlNumericFunctions(NO_ESCAPED_FUNCTIONS)
                .withSqlStringFunctions(NO_ESCAPED_FUNCTIONS)
                .withSqlSystemFunctions(NO_ESCAPED_FUNCTIONS)
                .withSqlDatetimeFunctions(NO_ESCAPED_FUNCTIONS)
                .withSqlSupportsConvert(Map.of())
                .withSqlSupportedGrammar()
                .withSqlAnsi92SupportedLevel()
                .withSqlSchemasSupportedActions()
                .withSqlCatalogsSupportedActions()
                .withSqlSupportedPositionedCommands()
                .withSqlSupportsIntegrityEnhancementFacility(false)
                .withSqlSelectForUpdateSupported(false)
                .withSqlStoredProceduresSupported(false)
                .withSqlStoredFunctionsUsingCallSyntaxSupported(false)
                .withSqlTransactionsSupported(false)
                .withSqlDefaultTransactionIsolation(SqlTransactionIsolationLevel.SQL_TRANSACTION_NONE_VALUE)
                .withSqlSupportedTransactionsIsolationLevels(SqlTransactionIsolationLevel.SQL_TRANSACTION_NONE)
                .withSqlDataDefinitionCausesTransactionCommit(false)
                .withSqlDataDefinitionsInTransactionsIgnored(false)
                .withSqlSavepointsSupported(false)
                .withSqlLocatorsUpdateCopy(false);
    }

    private static void addLimits(SqlInfoBuilder facts) {
        facts.withSqlMaxStatementLength(Session.MAX_STATEMENT_BYTES)
                .withSqlMaxStatements(Handles.MAX_RESULTS)
                .withSqlMaxRowSizeIncludesBlobs(false)
                .withSqlMaxBinaryLiteralLength(NO_LIMIT)
                .withSqlMaxCharLiteralLength(NO_LIMIT)
                .withSqlMaxColumnNameLength(NO_LIMIT)
                .withSqlMaxColumnsInGroupBy(NO_LIMIT)
                .withSqlMaxColumnsInIndex(NO_LIMIT)
                .withSqlMaxColumnsInOrderBy(NO_LIMIT)
                .withSqlMaxColumnsInSelect(NO_LIMIT)
                .withSqlMaxColumnsInTable(NO_LIMIT)
                .withSqlMaxConnections(NO_LIMIT)
                .withSqlMaxCursorNameLength(NO_LIMIT)
                .withSqlMaxIndexLength(NO_LIMIT)
                .withSqlDbSchemaNameLength(NO_LIMIT)
                .withSqlMaxProcedureNameLength(NO_LIMIT)
                .withSqlMaxCatalogNameLength(NO_LIMIT)
                .withSqlMaxRowSize(NO_LIMIT)
                .withSqlMaxTableNameLength(NO_LIMIT)
                .withSqlMaxTablesInSelect(NO_LIMIT)
                .withSqlMaxUsernameLength(NO_LIMIT);
    }
}
