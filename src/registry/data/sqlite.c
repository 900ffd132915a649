// The database, in one file.
#include "registry/data/driver.h"

#include <sqlite3.h>
#include <stdlib.h>

enum { MILLISECONDS = 1000 };

static void fail(Database *database) {
    database_fail(database, "%s: %s", database->address, sqlite3_errmsg(database->connection));
}

static void run_script(Database *database, const char *sql) {
    if (sqlite3_exec(database->connection, sql, NULL, NULL, NULL) != SQLITE_OK) {
        fail(database);
    }
}

static void close_file(Database *database) {
    sqlite3_close(database->connection);
    database->connection = NULL;
}

static void open_file(Database *database, bool create) {
    sqlite3 *connection = NULL;
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (create ? SQLITE_OPEN_CREATE : 0);
    int status = sqlite3_open_v2(database->address, &connection, flags, NULL);
    database->connection = connection;
    if (status != SQLITE_OK) {
        fail(database);
    } else {
        sqlite3_busy_timeout(connection, DATABASE_PATIENCE_SECONDS * MILLISECONDS);
        run_script(
            database,
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
    }
    if (database->failure) {
        close_file(database);
    }
}

// SQLite takes $2 for a name, and numbers the names as it meets them.
static bool bind_values(sqlite3_stmt *statement, const char *const *values, int count) {
    bool bound = sqlite3_bind_parameter_count(statement) == count;
    for (int i = 1; bound && i <= count; i++) {
        long number = strtol(sqlite3_bind_parameter_name(statement, i) + 1, NULL, 10);
        bound = number >= 1 && number <= count &&
                sqlite3_bind_text(statement, i, values[number - 1], -1, SQLITE_STATIC) == SQLITE_OK;
    }
    return bound;
}

static json_t *read_value(sqlite3_stmt *statement, int column) {
    switch (sqlite3_column_type(statement, column)) {
    case SQLITE_NULL:
        return NULL;
    case SQLITE_INTEGER:
        return json_integer(sqlite3_column_int64(statement, column));
    default:
        return json_string((const char *)sqlite3_column_text(statement, column));
    }
}

static void run_query(Database *database, const char *sql, const char *const *values, int count,
                      json_t *rows) {
    sqlite3_stmt *statement = NULL;
    int status = sqlite3_prepare_v2(database->connection, sql, -1, &statement, NULL);
    if (status == SQLITE_OK && !bind_values(statement, values, count)) {
        database_fail(database, "a query was given the wrong values: %s", sql);
    } else if (status == SQLITE_OK) {
        while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
            json_t *row = json_object();
            for (int i = 0; i < sqlite3_column_count(statement); i++) {
                row_put(row, sqlite3_column_name(statement, i), read_value(statement, i));
            }
            json_array_append_new(rows, row);
        }
    }
    if (status != SQLITE_DONE) {
        fail(database);
    }
    sqlite3_finalize(statement);
}

const Driver sqlite_driver = {open_file,  close_file,        run_query,
                              run_script, "BEGIN IMMEDIATE", "SELECT unixepoch() AS now"};
