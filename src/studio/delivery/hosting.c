// The commands that run on a registry's own machines.
#include "studio/delivery/commands.h"

#define OPTION_DATA \
    { "data", "FOLDER", "Holds the database, files and keys that are not elsewhere.", "registry" }
#define OPTION_KEYS \
    { "keys", "FOLDER", "Where the keys are. KILN_KEYS if left out, or else keys in --data." }
#define OPTIONS_STORAGE \
    OPTION_DATA, \
        {"database", "URL", "PostgreSQL, in place of SQLite. KILN_DATABASE if left out."}, { \
        "bucket", "URL", "An S3 bucket, in place of a folder. KILN_BUCKET if left out." \
    }

#define IN_REGISTRY .program = "registry", .server = true

static const Option registry_options[] = {
    OPTIONS_STORAGE,
    OPTION_KEYS,
    {"listen", "HOST:PORT", "Port 0 takes any that is free.", USUAL_LISTEN},
    {"list-life", "SPAN", "How long a signed list is good for.", "7d"},
    {"patience", "SPAN", "How long a small request may take to arrive.", "10s"},
    {"threads", "N", "For connections. One for each core if left out."},
    {0},
};

const Command command_registry = {
    "registry",       "",         0, 0, "Serve the registry, its dashboard and players' content.",
    registry_options, IN_REGISTRY};

static const Option account_options[] = {
    {"disable", NULL, "Stop them from signing in."},
    OPTIONS_STORAGE,
    {0},
};

const Command command_registry_account = {
    "registry account", "NAME",     1, 1, "Make a person's account, or set its password.",
    account_options,    IN_REGISTRY};

static const Option rotate_options[] = {
    {"list", NULL, "Replace the list key. Clients forget the versions that the old one signed."},
    {"gate", NULL, "Replace the gate key. What the old ones have signed stays good."},
    {"retire-gate", NULL, "The same, but trust them no more, so that all is gated again."},
    {"days", "N", "How long the new root document is good for.", "730"},
    OPTION_DATA,
    OPTION_KEYS,
    {0},
};

const Command command_registry_rotate = {
    "registry rotate",
    "",
    0,
    0,
    "With the offline key, renew the root document or its keys.",
    rotate_options,
    IN_REGISTRY};

static const Option storage_options[] = {OPTIONS_STORAGE, {0}};

const Command command_registry_backup = {
    "registry backup", "FOLDER",   1, 1, "Copy the database and the files, while it runs.",
    storage_options,   IN_REGISTRY};

const Command command_registry_restore = {
    "registry restore", "FOLDER",   1, 1, "Fill an empty registry from a backup.",
    storage_options,    IN_REGISTRY};

static const Option worker_options[] = {
    OPTIONS_STORAGE,
    OPTION_KEYS,
    {"lease", "SPAN", "How long a job waits for a worker that has gone silent.", "60s"},
    {"until-idle", NULL, "Stop when there is nothing to do."},
    {0},
};

const Command command_worker = {"worker",
                                "",
                                0,
                                0,
                                "Gate the registry's new packs, and sign for those that pass.",
                                worker_options,
                                IN_REGISTRY};
