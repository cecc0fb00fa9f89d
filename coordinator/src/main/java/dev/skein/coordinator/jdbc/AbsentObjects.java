package dev.skein.coordinator.jdbc;

import java.sql.DatabaseMetaData;
import java.sql.ResultSet;

/// The lists that are always empty, each with the columns that JDBC lays down: tools ask for all of them.
interface AbsentObjects extends DatabaseMetaData {
    private static ResultSet none(String heading) {
        return Listing.of(heading).result();
    }

    private static ResultSet noForeignKeys() {
        return none("""
                PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM FKTABLE_NAME
                FKCOLUMN_NAME KEY_SEQ# UPDATE_RULE# DELETE_RULE# FK_NAME PK_NAME DEFERRABILITY#""");
    }

    private static ResultSet noRowIdentifiers() {
        return none(
                "SCOPE# COLUMN_NAME DATA_TYPE# TYPE_NAME COLUMN_SIZE# BUFFER_LENGTH# DECIMAL_DIGITS# PSEUDO_COLUMN#");
    }

    @Override
    default ResultSet getPrimaryKeys(String catalog, String schema, String table) {
        return none("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ# PK_NAME");
    }

    @Override
    default ResultSet getImportedKeys(String catalog, String schema, String table) {
        return noForeignKeys();
    }

    @Override
    default ResultSet getExportedKeys(String catalog, String schema, String table) {
        return noForeignKeys();
    }

    @Override
    default ResultSet getCrossReference(
            String parentCatalog, String parentSchema, String parent, String catalog, String schema, String table) {
        return noForeignKeys();
    }

    @Override
    default ResultSet getIndexInfo(String catalog, String schema, String table, boolean unique, boolean approximate) {
        return none("""
                TABLE_CAT TABLE_SCHEM TABLE_NAME NON_UNIQUE? INDEX_QUALIFIER INDEX_NAME TYPE# ORDINAL_POSITION#
                COLUMN_NAME ASC_OR_DESC CARDINALITY# PAGES# FILTER_CONDITION""");
    }

    @Override
    default ResultSet getBestRowIdentifier(String catalog, String schema, String table, int scope, boolean nullable) {
        return noRowIdentifiers();
    }

    @Override
    default ResultSet getVersionColumns(String catalog, String schema, String table) {
        return noRowIdentifiers();
    }

    @Override
    default ResultSet getTablePrivileges(String catalog, String schema, String table) {
        return none("TABLE_CAT TABLE_SCHEM TABLE_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE");
    }

    @Override
    default ResultSet getColumnPrivileges(String catalog, String schema, String table, String column) {
        return none("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE");
    }

    @Override
    default ResultSet getPseudoColumns(String catalog, String schema, String table, String column) {
        return none("""
                TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE# COLUMN_SIZE# DECIMAL_DIGITS# NUM_PREC_RADIX#
                COLUMN_USAGE REMARKS CHAR_OCTET_LENGTH# IS_NULLABLE""");
    }

    @Override
    default ResultSet getSuperTables(String catalog, String schema, String table) {
        return none("TABLE_CAT TABLE_SCHEM TABLE_NAME SUPERTABLE_NAME");
    }

    @Override
    default ResultSet getProcedures(String catalog, String schema, String name) {
        return none("""
                PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME RESERVED1 RESERVED2 RESERVED3 REMARKS PROCEDURE_TYPE#
                SPECIFIC_NAME""");
    }

    @Override
    default ResultSet getProcedureColumns(String catalog, String schema, String name, String column) {
        return none("""
                PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME COLUMN_NAME COLUMN_TYPE# DATA_TYPE# TYPE_NAME PRECISION#
                LENGTH# SCALE# RADIX# NULLABLE# REMARKS COLUMN_DEF SQL_DATA_TYPE# SQL_DATETIME_SUB# CHAR_OCTET_LENGTH#
                ORDINAL_POSITION# IS_NULLABLE SPECIFIC_NAME""");
    }

    @Override
    default ResultSet getFunctionColumns(String catalog, String schema, String name, String column) {
        return none("""
                FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME COLUMN_NAME COLUMN_TYPE# DATA_TYPE# TYPE_NAME PRECISION#
                LENGTH# SCALE# RADIX# NULLABLE# REMARKS CHAR_OCTET_LENGTH# ORDINAL_POSITION# IS_NULLABLE SPECIFIC_NAME""");
    }

    @Override
    default ResultSet getUDTs(String catalog, String schema, String name, int[] types) {
        return none("TYPE_CAT TYPE_SCHEM TYPE_NAME CLASS_NAME DATA_TYPE# REMARKS BASE_TYPE#");
    }

    @Override
    default ResultSet getSuperTypes(String catalog, String schema, String name) {
        return none("TYPE_CAT TYPE_SCHEM TYPE_NAME SUPERTYPE_CAT SUPERTYPE_SCHEM SUPERTYPE_NAME");
    }

    @Override
    default ResultSet getAttributes(String catalog, String schema, String name, String attribute) {
        return none("""
                TYPE_CAT TYPE_SCHEM TYPE_NAME ATTR_NAME DATA_TYPE# ATTR_TYPE_NAME ATTR_SIZE# DECIMAL_DIGITS#
                NUM_PREC_RADIX# NULLABLE# REMARKS ATTR_DEF SQL_DATA_TYPE# SQL_DATETIME_SUB# CHAR_OCTET_LENGTH#
                ORDINAL_POSITION# IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE#""");
    }

    @Override
    default ResultSet getClientInfoProperties() {
        return none("NAME MAX_LEN# DEFAULT_VALUE DESCRIPTION");
    }
}
