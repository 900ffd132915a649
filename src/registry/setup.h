// Makes a registry ready to use: on its first run, and after an upgrade.
#ifndef KILN_REGISTRY_SETUP_H
#define KILN_REGISTRY_SETUP_H

#include "registry/clerk.h"

#define FIRST_ACCOUNT "admin"
#define FIRST_PASSWORD_FILE "first-password.txt"

// Migrates the database. If it is new, this also makes the first account and, unless the keys
// folder has some, the keys. Says whether it was new.
bool setup_server(Clerk *clerk);

// For everything but a server: that one has run on this database, at this version of Kiln.
bool setup_check(Clerk *clerk);

// That the bucket or folder can be read, and is this registry's.
bool setup_check_blobs(Clerk *clerk);

#endif
