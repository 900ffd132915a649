// The database, on a PostgreSQL server.
#include "registry/data/driver.h"

#include <libpq-fe.h>
#include <stdlib.h>

// PostgreSQL's own numbers for these types, which never change.
enum { TYPE_BOOLEAN = 16, TYPE_BIGINT = 20, TYPE_INTEGER = 23, TYPE_NUMERIC = 1700 };

static void hang_up(Database *database) {
    PQfinish(database->connection);
    database->connection = NULL;
}

static bool worked(const PGresult *result) {
    return PQresultStatus(result) == PGRES_COMMAND_OK || PQresultStatus(result) == PGRES_TUPLES_OK;
}

static void fail(Database *database) {
    database_fail(database, "PostgreSQL: %s", PQerrorMessage(database->connection));
    if (PQstatus(database->connection) != CONNECTION_OK) {
        hang_up(database);
    }
}

static void run_script(Database *database, const char *sql) {
    PGresult *result = PQexec(database->connection, sql);
    if (!worked(result)) {
        fail(database);
    }
    PQclear(result);
}

// What the address says wins over what comes before it here. The timeouts keep a process that has
// frozen in its turn from holding up every other writer.
static void dial(Database *database, bool create) {
    (void)create;
    const char *keys[] = {"connect_timeout", "tcp_user_timeout", "application_name",
                          "dbname",          "client_encoding",  NULL};
    const char *values[] = {"5", "30000", "kiln", database->address, "UTF8", NULL};
    database->connection = PQconnectdbParams(keys, values, 1);
    if (PQstatus(database->connection) != CONNECTION_OK) {
        // libpq quotes an address that it cannot parse, password and all.
        PQconninfoOption *parsed = PQconninfoParse(database->address, NULL);
        if (!parsed) {
            database_fail(database, "the PostgreSQL address is not a valid URL");
        }
        PQconninfoFree(parsed);
        fail(database);
        return;
    }
    run_script(database,
               kiln_arena_print(&database->arena,
                                "SET client_min_messages = error; SET statement_timeout = '%ds';"
                                "SET idle_in_transaction_session_timeout = '%ds'",
                                DATABASE_PATIENCE_SECONDS, DATABASE_PATIENCE_SECONDS / 2));
}

static json_t *read_value(const PGresult *result, int row, int column) {
    const char *text = PQgetvalue(result, row, column);
    if (PQgetisnull(result, row, column)) {
        return NULL;
    }
    switch (PQftype(result, column)) {
    case TYPE_BOOLEAN:
        return json_integer(*text == 't');
    case TYPE_BIGINT:
    case TYPE_INTEGER:
    case TYPE_NUMERIC:
        return json_integer(strtoll(text, NULL, 10));
    default:
        return json_string(text);
    }
}

static void run_query(Database *database, const char *sql, const char *const *values, int count,
                      json_t *rows) {
    PGresult *result = PQexecParams(database->connection, sql, count, NULL, values, NULL, NULL, 0);

    // A server that has restarted is only found out by using the connection.
    if (PQstatus(database->connection) != CONNECTION_OK && !database->writing) {
        PQclear(result);
        hang_up(database);
        dial(database, false);
        if (database->failure) {
            return;
        }
        result = PQexecParams(database->connection, sql, count, NULL, values, NULL, NULL, 0);
    }
    if (!worked(result)) {
        fail(database);
    }
    for (int i = 0; i < PQntuples(result); i++) {
        json_t *row = json_object();
        for (int column = 0; column < PQnfields(result); column++) {
            row_put(row, PQfname(result, column), read_value(result, i, column));
        }
        json_array_append_new(rows, row);
    }
    PQclear(result);
}

// The lock's number spells "kiln".
const Driver postgres_driver = {
    dial,
    hang_up,
    run_query,
    run_script,
    "BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(1802071150)",
    "SELECT floor(extract(epoch FROM clock_timestamp()))::bigint AS now"};
