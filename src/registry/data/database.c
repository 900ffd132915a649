#include "registry/data/driver.h"

#include "author/diagnostics.h"
#include "author/member.h"
#include "base/text.h"

#include <glib.h>
#include <inttypes.h>

bool database_is_postgres(const char *address) {
    return kiln_text_after(address, "postgres://") || kiln_text_after(address, "postgresql://");
}

Database *database_open(const char *address, bool create) {
    Database *database = g_new(Database, 1);
    *database = (Database){database_is_postgres(address) ? &postgres_driver : &sqlite_driver,
                           g_strdup(address), .arena = tool_arena(), .results = json_array()};
    database->driver->connect(database, create);
    return database;
}

void database_close(Database *database) {
    if (!database) {
        return;
    }
    database_rest(database);
    if (database->connection) {
        database->driver->disconnect(database);
    }
    json_decref(database->results);
    g_free(database->address);
    g_free(database);
}

const char *database_failure(const Database *database) {
    return database->failure;
}

void database_fail(Database *database, const char *format, ...) {
    if (!database->failure) {
        va_list arguments;
        va_start(arguments, format);
        char *message = (char *)kiln_arena_vprint(&database->arena, format, arguments);
        va_end(arguments);
        message[strcspn(message, "\n")] = '\0';
        database->failure = message;
    }
}

void database_rest(Database *database) {
    if (database->writing && database->connection) {
        database->driver->script(database, "ROLLBACK");
    }
    database->writing = false;
    database->failure = NULL;
    json_array_clear(database->results);
    kiln_arena_release(&database->arena);
}

// A connection that was lost is made again, but never in the middle of a transaction.
static bool is_ready(Database *database) {
    if (!database->failure && !database->connection) {
        database->driver->connect(database, false);
    }
    return !database->failure;
}

json_t *database_query(Database *database, const char *const *words) {
    json_t *rows = json_array();
    json_array_append_new(database->results, rows);
    if (is_ready(database)) {
        int count = (int)g_strv_length((char **)words) - 1;
        database->driver->query(database, words[0], words + 1, count, rows);
    }
    if (database->failure) {
        json_array_clear(rows);
    }
    return rows;
}

void row_put(json_t *row, const char *column, json_t *value) {
    size_t length = strlen(column);
    json_t *given = value;
    if (g_str_has_suffix(column, "?")) {
        length -= strlen("?");
        value = json_boolean(json_integer_value(given));
    } else if (g_str_has_suffix(column, "{}")) {
        length -= strlen("{}");
        value = json_is_string(given) ? json_loads(json_string_value(given), 0, NULL) : NULL;
    }
    if (value != given) {
        json_decref(given);
    }
    json_object_setn_new(row, column, length, value ? value : json_null());
}

const char *sql_number(Database *database, int64_t number) {
    return kiln_arena_print(&database->arena, "%" PRId64, number);
}

void database_script(Database *database, const char *sqlite, const char *postgres) {
    if (is_ready(database)) {
        database->driver->script(database, database->driver == &sqlite_driver ? sqlite : postgres);
    }
}

// Asking the time first also finds a connection that has dropped, while it can still be made again.
void database_begin(Database *database) {
    database_now(database);
    if (!database->failure) {
        database->writing = true;
        database->driver->script(database, database->driver->begin);
        database->now = member_number(SQL_ROW(database, database->driver->now), "now");
    }
}

bool database_commit(Database *database) {
    if (database->writing && !database->failure) {
        database->driver->script(database, "COMMIT");
        database->writing = database->failure != NULL;
    }
    return !database->failure;
}

Seconds database_now(Database *database) {
    return database->writing ? database->now
                             : member_number(SQL_ROW(database, database->driver->now), "now");
}
