// The registry's database: SQLite or PostgreSQL, with one set of queries for both.
//
// A failure sticks. After one, every query gives no rows and a commit rolls back, so a piece of
// work is written straight through and asked once, at its end, how it went.
#ifndef KILN_REGISTRY_DATA_DATABASE_H
#define KILN_REGISTRY_DATA_DATABASE_H

#include "trust/wire.h"

#include <jansson.h>

// One connection, for one thread at a time.
typedef struct Database Database;

// `address` is a PostgreSQL URL, or the path of a SQLite file, which only `create` makes. It always
// gives a database, which may have failed.
Database *database_open(const char *address, bool create);
void database_close(Database *database);

bool database_is_postgres(const char *address);

// Why it has failed, or NULL.
const char *database_failure(const Database *database);
void database_fail(Database *database, const char *format, ...) KILN_PRINTF(2);

// Ends a piece of work: rolls back what was not committed, frees its rows and forgets its failure.
void database_rest(Database *database);

// A query, and then the text of $1, $2 and so on. The rows are objects in a list, which last until
// the database rests. A column whose name ends in "?" becomes true or false, and one whose name
// ends in "{}" is parsed as JSON. Both lose that ending.
#define SQL_ROWS(database, ...) database_query(database, (const char *const[]){__VA_ARGS__, NULL})
#define SQL_ROW(database, ...) json_array_get(SQL_ROWS(database, __VA_ARGS__), 0) // Or NULL.
#define SQL_RUN(database, ...) ((void)SQL_ROWS(database, __VA_ARGS__))
json_t *database_query(Database *database, const char *const *words);

// A number as a query takes it. It lasts as the rows do.
const char *sql_number(Database *database, int64_t number);

// Statements that have no values. Each database runs the one that is in its own dialect.
void database_script(Database *database, const char *sqlite, const char *postgres);

// Writers take turns, across every process. There are few of them, and none has to think about
// what another is doing.
void database_begin(Database *database);
bool database_commit(Database *database);

// By the database's clock, which all servers and workers share. It stands still in a transaction.
Seconds database_now(Database *database);

#endif
