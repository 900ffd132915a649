#include "registry/site.h"

#include "registry/data/database.h"
#include "studio/path.h"
#include "trust/paths.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// An address may hold a password, which the environment keeps out of the list of processes.
static const char *given(Call *call, const char *option, const char *variable) {
    if (call_has_option(call, option) && call_given(call, option)) {
        return call_text(call, option);
    }
    const char *value = getenv(variable);
    return value && *value ? value : NULL;
}

bool site_read(Call *call, Site *site) {
    KilnArena *arena = call->arena;
    char *game = g_ascii_strdown(call->game->name, -1);
    *site = (Site){kiln_arena_print(arena, "%s", game), call_text(call, "data"),
                   given(call, "database", "KILN_DATABASE"), given(call, "bucket", "KILN_BUCKET"),
                   given(call, "keys", "KILN_KEYS")};
    g_free(game);
    if (!kiln_is_plain_name(site->game)) {
        return call_fail(call, "bad-game", "Use up to 32 letters, digits and \"-\".",
                         "\"%s\" cannot be a game's name in a signature", site->game);
    }
    if (site->database && !database_is_postgres(site->database)) {
        return call_fail(call, "usage", "For SQLite, give a folder with --data.",
                         "the database's address must start with postgresql://");
    }
    if (site->blobs && !strstr(site->blobs, "://")) {
        return call_fail(call, "usage", "For a folder, use --data.",
                         "the bucket's address must start with https:// or http://");
    }
    site->database =
        site->database ? site->database : path_join(arena, site->folder, "registry.db");
    site->blobs = site->blobs ? site->blobs : path_join(arena, site->folder, "files");
    site->keys = site->keys ? site->keys : path_join(arena, site->folder, "keys");
    return true;
}

void site_make_folder(const Site *site) {
    if (!database_is_postgres(site->database)) {
        g_mkdir_with_parents(site->folder, S_IRWXU);
    }
}
