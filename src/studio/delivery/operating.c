// The commands that talk to a registry.
#include "studio/delivery/commands.h"
#include "studio/switches.h"

#define OPTIONS_PAGE \
    {"limit", "N", "How many to list.", "50"}, { \
        "after", "NEXT", "Go on from the page that gave this." \
    }
#define OPTION_NOTE \
    { "note", "TEXT", "Why, for the audit trail." }

// What only a person may do is kept from `kiln serve` and `kiln mcp` altogether.
#define FOR_AGENTS .program = "remote"
#define FOR_PEOPLE .program = "remote", .server = true

static const Option plain[] = {OPTION_REGISTRY, {0}};
static const Option paged[] = {OPTIONS_PAGE, OPTION_REGISTRY, {0}};
static const Option noted[] = {OPTION_NOTE, OPTION_REGISTRY, {0}};

static Choices channel_choices(const Call *call) {
    (void)call;
    static const char *const names[] = {"internal", "test", "live"};
    return (Choices){names, KILN_COUNT(names)};
}

static const Option publish_options[] = {
    {"channel", "internal|test|none", "Where to release it once it has passed.", "internal"},
    {"wait", "N", "Seconds to wait for each pack's verdict.", "1800"},
    OPTION_REGISTRY,
    {0},
};

const Command command_publish = {
    "publish",
    "DOC...|PACK",
    1,
    ANY_NUMBER,
    "Send a pack through a registry's gate, and release it to testers.",
    publish_options,
    FOR_AGENTS};

static const Option sync_options[] = {
    OPTIONS_SUBSCRIPTION,
    {"platform", "NAME", "Whose content to get.", "desktop", .choices = platform_choices},
    {"owned", "ID,...", "Items that the player owns.", .repeats = true},
    {"want", "HASH,...", "Further packs to fetch, as for a room.", .repeats = true},
    {"capacity", "N", "The store's size in bytes. 150 MB if left out."},
    {"offline", NULL, "Fetch nothing, and only say what the store has."},
    {"check", NULL, "Load every item and its assets, as a game would."},
    {"item", "ID", "With --output: the item whose pack to write."},
    {"output", "PACK", "Write that pack, with its libraries and assets.", .letter = 'o'},
    {0},
};

const Command command_sync = {
    "sync",       "",        0, 0, "Bring a store up to date, as a player's game does.",
    sync_options, FOR_PEOPLE};

const Command command_login = {"login", "NAME",    1, 1, "Sign a person in to a registry.",
                               plain,   FOR_PEOPLE};
const Command command_logout = {"logout", "", 0, 0, "Sign out again.", plain, FOR_PEOPLE};

// Packs.

static const Option packs_options[] = {
    {"status", "STATUS", "Only these, such as gated for those that wait for a person."},
    OPTIONS_PAGE,
    OPTION_REGISTRY,
    {0},
};

const Command command_packs = {"packs",       "",        0, 0, "List a registry's packs.",
                               packs_options, FOR_AGENTS};

static const Option show_options[] = {
    {"report", "FILE", "Write the worker's gate report."},
    {"sheet", "FILE", "Write its check sheet."},
    OPTION_REGISTRY,
    {0},
};

const Command command_packs_show = {
    "packs show", "HASH",    1, 1, "Say how a pack stands, what it needs and what needs it.",
    show_options, FOR_AGENTS};
const Command command_packs_attach = {
    "packs attach", "REPORT",  1, 1, "Give a pack the device runs in a gate report.",
    plain,          FOR_AGENTS};
const Command command_packs_approve = {
    "packs approve", "HASH", 1, 1, "Approve exactly this pack for live.", noted, FOR_PEOPLE};
const Command command_packs_reject = {
    "packs reject", "HASH", 1, 1, "Turn a pack down, or take back an approval.", noted, FOR_PEOPLE};

static const Option pull_options[] = {
    {"yes", NULL, "Pull whatever needs it too, without asking."},
    OPTION_NOTE,
    OPTION_REGISTRY,
    {0},
};

const Command command_packs_pull = {
    "packs pull", "HASH",    1, 1, "Stop a pack, and all that needs it, from playing anywhere.",
    pull_options, FOR_PEOPLE};
const Command command_packs_restore = {"packs restore", "HASH", 1,         1,
                                       "Undo a pull.",  noted,  FOR_PEOPLE};

const Command command_items = {
    "items", "[ID]", 0, 1, "List a registry's items, or one item's revisions.", paged, FOR_AGENTS};

// Channels.

static const Option release_options[] = {
    {"rollout", "SHARE", "The players who are offered it, such as 10%."},
    {"platforms", "NAME,...", "Those that get it. All at first.", .repeats = true,
     .choices = platform_choices},
    {"app", "N", "The earliest version of the app that gets it. Any at first."},
    OPTION_NOTE,
    OPTION_REGISTRY,
    {0},
};

const Command command_channels = {"channels", "",        0, 0, "List a registry's channels.",
                                  plain,      FOR_AGENTS};
const Command command_channels_show = {"channels show",
                                       "CHANNEL",
                                       1,
                                       1,
                                       "List what is released on a channel.",
                                       paged,
                                       FOR_AGENTS,
                                       .choices = channel_choices};
const Command command_channels_release = {"channels release",
                                          "CHANNEL HASH",
                                          2,
                                          2,
                                          "Offer a pack on a channel, or change its terms.",
                                          release_options,
                                          FOR_AGENTS,
                                          .choices = channel_choices};
const Command command_channels_retire = {"channels retire",
                                         "CHANNEL HASH",
                                         2,
                                         2,
                                         "Take a pack off a channel.",
                                         noted,
                                         FOR_AGENTS,
                                         .choices = channel_choices};
const Command command_channels_formulas = {
    "channels formulas", "CHANNEL on|off",          2, 2, "Switch a channel's formulas.", noted,
    FOR_AGENTS,          .choices = channel_choices};
const Command command_channels_history = {
    "channels history",          "CHANNEL", 1,          1,
    "List a channel's changes.", paged,     FOR_AGENTS, .choices = channel_choices};
const Command command_channels_rollback = {"channels rollback",
                                           "CHANNEL VERSION",
                                           2,
                                           2,
                                           "Release again what an earlier version did.",
                                           noted,
                                           FOR_AGENTS,
                                           .choices = channel_choices};

// Rights and records.

const Command command_tokens = {"tokens", "", 0, 0, "List agents' tokens.", paged, FOR_PEOPLE};
const Command command_tokens_new = {"tokens new", "NAME",    1, 1, "Make a token for an agent.",
                                    plain,        FOR_PEOPLE};
const Command command_tokens_revoke = {"tokens revoke",   "NAME", 1,         1,
                                       "Revoke a token.", plain,  FOR_PEOPLE};

static const Option policy_options[] = {
    {"devices", "NAME,...", "Require runs that pass on these before live.", .repeats = true},
    {"no-devices", NULL, "Require none."},
    OPTION_REGISTRY,
    {0},
};

const Command command_policy = {
    "policy", "", 0, 0, "Show or set what going live needs.", policy_options, FOR_AGENTS};

static const Option failures_options[] = {
    {"days", "N", "How many to count over, with today.", "7"},
    OPTIONS_PAGE,
    OPTION_REGISTRY,
    {0},
};

const Command command_failures = {
    "failures", "", 0, 0, "Count what has gone wrong for players.", failures_options, FOR_AGENTS};

static const Option audit_options[] = {
    {"subject", "HASH", "Only what was done to this pack, token or account."},
    OPTIONS_PAGE,
    OPTION_REGISTRY,
    {0},
};

const Command command_audit = {
    "audit", "", 0, 0, "List who has done what in a registry.", audit_options, FOR_PEOPLE};
