// The database's tables, and the steps from each version of them to the next.
#ifndef KILN_REGISTRY_DATA_SCHEMA_H
#define KILN_REGISTRY_DATA_SCHEMA_H

#include "registry/data/database.h"

extern const int schema_latest;

// What a backup holds, with each table after those that it refers to. Ends with NULL.
extern const char *const schema_tables[];

// Within a transaction. Zero is an empty database. It fails on one that a later Kiln has written.
int schema_version(Database *database);

// Within a transaction, so that a database is never left between two versions.
void schema_migrate(Database *database, int version);

#endif
