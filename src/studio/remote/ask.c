// The commands that only ask a registry.
#include "author/disk.h"
#include "studio/cli.h"
#include "studio/delivery/commands.h"
#include "studio/output.h"
#include "studio/remote/handlers.h"
#include "studio/remote/table.h"

typedef struct Listing {
    const Command *command;
    size_t operands;
    const char *path; // With "%s" for the operand.
    const char *key, *columns;
} Listing;

static const Listing listings[] = {
    {&command_packs, 0, "/api/packs", "packs", PACK_COLUMNS},
    {&command_items, 0, "/api/items", "items", "id kind rev packs"},
    {&command_items, 1, "/api/items/%s", "revisions", "hash rev status uploaded uploader"},
    {&command_channels, 0, "/api/channels", "channels", "name version packs formulas expires"},
    {&command_channels_show, 1, "/api/channels/%s", "packs", PACK_COLUMNS},
    {&command_channels_history, 1, "/api/channels/%s/history", "history",
     "version at actor action item detail"},
    {&command_tokens, 0, "/api/tokens", "tokens", "name creator created revoked"},
    {&command_failures, 0, "/api/failures", "failures",
     "count today reason channel platform item subject"},
    {&command_audit, 0, "/api/audit", "audit", "at actor action subject item detail"},
};

// Each of these commands' options is a field of the query, by the same name.
void ask_list(Remote *remote) {
    Call *call = remote->call;
    const Listing *listing = listings;
    while (listing->command != call->command || listing->operands != call->operand_count) {
        listing++;
    }
    const char *path =
        remote_path(remote, listing->path, listing->operands ? call->operands[0] : "");
    for (const Option *option = call->command->options; option->name; option++) {
        if (strcmp(option->name, "registry") != 0 && call_text(call, option->name)) {
            path = kiln_arena_print(
                call->arena, "%s%c%s", path, strchr(path, '?') ? '&' : '?',
                remote_path(remote, "%s=%s", option->name, call_text(call, option->name)));
        }
    }
    const json_t *answer = remote_adopt(remote, remote_get(remote, path));
    if (answer) {
        table_print(call->text, json_object_get(answer, listing->key), listing->columns);
    }
    if (member_text(answer, "next")) {
        fputs("There are more: add --after ", call->text);
        print_plain(call->text, member_text(answer, "next"));
        fputc('\n', call->text);
    }
}

static void print_part(FILE *out, const json_t *pack, const char *key, const char *columns) {
    if (json_array_size(json_object_get(pack, key)) > 0) {
        fprintf(out, "\nIts %s:\n", key);
        table_print(out, json_object_get(pack, key), columns);
    }
}

static bool can_save(Call *call, const char *what) {
    return !call_given(call, what) ||
           (disk_check(call_text(call, what), DISK_WRITE, call->diagnostics) &&
            output_check(call, what));
}

static bool save(Remote *remote, const char *what) {
    Call *call = remote->call;
    return !call_given(call, what) ||
           remote_download(remote, remote_path(remote, "/api/packs/%s/%s", call->operands[0], what),
                           call_text(call, what));
}

void ask_pack(Remote *remote) {
    Call *call = remote->call;
    if (!can_save(call, "report") || !can_save(call, "sheet")) {
        return;
    }
    const json_t *pack = json_object_get(
        remote_adopt(remote,
                     remote_get(remote, remote_path(remote, "/api/packs/%s", call->operands[0]))),
        "pack");
    if (pack && save(remote, "report") && save(remote, "sheet")) {
        table_print_one(call->text, pack,
                        "hash status bytes uploader uploaded job warnings reviewer reviewed note "
                        "releases missingDevices");
        print_part(call->text, pack, "items", "id kind rev name");
        print_part(call->text, pack, "libraries", PACK_COLUMNS);
        print_part(call->text, pack, "dependants", PACK_COLUMNS);
        print_part(call->text, pack, "devices", "name ok at actor");
    }
}
