// Reading about channels.
#include "registry/api/channels.h"

#define CHANNEL_COLUMNS \
    "name, version, expires, formulas AS \"formulas?\"," \
    " (SELECT count(*) FROM listed WHERE channel = name AND still = 1 AND killed = 0) AS packs"

static json_t *channel_named(Request *request, const char *name) {
    return SQL_ROW(request->database, "SELECT " CHANNEL_COLUMNS " FROM channels WHERE name = $1",
                   name);
}

void channel_give(Request *request) {
    json_object_set(request->result, "channel",
                    channel_named(request, member_text(request->args, "channel")));
}

static void list_channels(Request *request) {
    json_t *channels = json_array();
    for (const char *const *name = channel_names; *name; name++) {
        json_array_append(channels, channel_named(request, *name));
    }
    json_object_set_new(request->result, "channels", channels);
}

static void show_channel(Request *request) {
    json_t *rows =
        SQL_ROWS(request->database,
                 "SELECT hash FROM releases JOIN packs ON hash = pack"
                 " WHERE channel = $1 AND until = 0 AND number < $2"
                 " ORDER BY number DESC LIMIT $3",
                 member_text(request->args, "channel"), page_before(request), page_limit(request));
    json_t *packs = clerk_keep(request->clerk, json_array());
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_array_append(packs,
                          pack_summary(request, member_text(json_array_get(rows, i), "hash")));
    }
    channel_give(request);
    page_give(request, "packs", packs, "number");
}

static void show_history(Request *request) {
    page_give(request, "history",
              SQL_ROWS(request->database,
                       "SELECT version, at, actor, action, subject, detail AS \"detail{}\","
                       " " SUBJECT_NAME " FROM history WHERE channel = $1 AND version < $2"
                       " ORDER BY version DESC LIMIT $3",
                       member_text(request->args, "channel"), page_before(request),
                       page_limit(request)),
              "version");
}

static const Field page_fields[] = {FIELD_CHANNEL, FIELDS_PAGE, {0}};

const Route channel_routes[] = {
    {"GET", "/api/channels", ACCESS_AGENT, "List the channels.",
     "`channels`, each with `name`, `version`, `expires`, `formulas` and a count of `packs`.", NULL,
     list_channels},
    {"GET", "/api/channels/{channel}", ACCESS_AGENT, "List what is released on a channel.",
     "`channel`, `packs` and `next`.", page_fields, show_channel},
    {"GET", "/api/channels/{channel}/history", ACCESS_AGENT,
     "List a channel's changes, newest first.",
     "`history`, each with `version`, `at`, `actor`, `action`, `subject`, `item` and `detail`; and "
     "`next`.",
     page_fields, show_history},
    {0},
};
