// What differs between SQLite and PostgreSQL.
#ifndef KILN_REGISTRY_DATA_DRIVER_H
#define KILN_REGISTRY_DATA_DRIVER_H

#include "registry/data/database.h"

enum { DATABASE_PATIENCE_SECONDS = 30 };

// These report a failure with database_fail.
typedef struct Driver {
    void (*connect)(Database *database, bool create); // On failure it leaves no connection.
    void (*disconnect)(Database *database);
    void (*query)(Database *database, const char *sql, const char *const *values, int count,
                  json_t *rows);
    void (*script)(Database *database, const char *sql);
    const char *begin; // Starts a transaction, and waits for its turn.
    const char *now;   // Selects the time, as "now".
} Driver;

extern const Driver sqlite_driver, postgres_driver;

struct Database {
    const Driver *driver;
    char *address;
    void *connection;

    KilnArena arena; // This and the rest are for one piece of work.
    json_t *results;
    const char *failure;
    bool writing;
    Seconds now;
};

// Takes the value.
void row_put(json_t *row, const char *column, json_t *value);

#endif
