// People's accounts and agents' tokens.
#ifndef KILN_REGISTRY_API_LOGIN_H
#define KILN_REGISTRY_API_LOGIN_H

#include "registry/clerk.h"
#include "studio/remote/protocol.h"

enum { NAME_MOST_CHARACTERS = 64, PASSWORD_FEWEST_CHARACTERS = 12, PASSWORD_MOST_CHARACTERS = 256 };

// Random text that nobody can guess, and the hash that is all that is stored of it.
const char *secret_new(KilnArena *arena, const char *prefix);
Digest secret_hash(const char *secret);

// Makes an account or gives it a new password. With NULL, it can no longer sign in. Either way its
// sessions end. It is for within a transaction.
void account_set(Clerk *clerk, const char *name, const char *password);

#endif
