// The files of a keys folder. docs/registry.md says which machine needs which.
#ifndef KILN_REGISTRY_KEYS_H
#define KILN_REGISTRY_KEYS_H

#include "registry/site.h"
#include "trust/root.h"

#define ROOT_KEY_FILE "root.key"
#define GATE_KEY_FILE "gate.key"
#define LIST_KEY_FILE "list.key"
#define ROOT_PUBLIC_FILE "root.pub" // The keys that apps embed, one to a line.

enum { USUAL_ROOT_DAYS = 730, SECONDS_IN_A_DAY = 86400 };

typedef struct SignedRoot {
    KilnBytes file;
    Root root;
} SignedRoot;

typedef struct Rotation {
    bool list, gate;  // Which get a new key.
    bool retire_gate; // The earlier gate keys are no longer trusted.
    uint32_t days;
} Rotation;

const char *key_text(KilnArena *arena, const PublicKey *key);

bool keys_exist(const Site *site, KilnArena *arena);

// Makes all three keys and the first root document.
bool keys_create(const Site *site, Seconds now, KilnArena *arena, KilnError *error);

bool keys_rotate(const Site *site, Rotation rotation, Seconds now, KilnArena *arena, Root *root,
                 KilnError *error);

bool keys_read_pair(const Site *site, const char *name, KeyPair *pair, KilnError *error);
bool keys_read_public(const Site *site, KilnArena *arena, PublicKeys *keys, KilnError *error);

// The folder's root document, if one of its public keys has signed it.
bool keys_read_root(const Site *site, KilnArena *arena, SignedRoot *root, KilnError *error);

// Writes a file for its owner's eyes alone.
bool keys_write_secret(const Site *site, const char *name, const char *text, KilnError *error);

#endif
