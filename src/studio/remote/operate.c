// The commands that change a registry.
#include "author/source.h"
#include "studio/cli.h"
#include "studio/delivery/commands.h"
#include "studio/remote/handlers.h"
#include "studio/remote/prompt.h"
#include "studio/remote/table.h"

#include <glib.h>

// The second word of the command, which is the last of its route too.
static const char *verb_of(const Call *call) {
    return strchr(call->command->name, ' ') + 1;
}

// Takes the body, and adds the note to it.
static const json_t *post(Remote *remote, const char *path, json_t *body) {
    Call *call = remote->call;
    if (call_has_option(call, "note") && call_given(call, "note")) {
        json_object_set_new(body, "note", json_text(call->arena, call_text(call, "note")));
    }
    return remote_adopt(remote, remote_send(remote, "POST", path, body));
}

static json_t *list_of(Call *call, const char *option) {
    json_t *list = json_array();
    for (const char *const *part = call_list(call, option); *part; part++) {
        json_array_append_new(list, json_text(call->arena, *part));
    }
    return list;
}

// People and agents.

void do_login(Remote *remote) {
    Call *call = remote->call;
    const char *password = prompt_secret(call, "Password: ", NULL);
    const json_t *answer =
        password
            ? remote_send(remote, "POST", "/api/login",
                          json_pack("{ss ss}", "name", call->operands[0], "password", password))
            : NULL;
    if (!answer || !remote_remember(remote, member_text(answer, "csrf"))) {
        return;
    }
    call_set(call, "name", json_incref(json_object_get(answer, "name")));
    call_set(call, "expires", json_incref(json_object_get(answer, "expires")));
    table_print_one(call->text, call->result, "name expires");
    if (g_getenv("KILN_TOKEN") && *g_getenv("KILN_TOKEN")) {
        diagnostics_add(call->diagnostics,
                        (Diagnostic){SEVERITY_WARNING, "token-set",
                                     .message = "commands act as an agent while KILN_TOKEN is set",
                                     .hint = "Unset it to act as yourself."});
    }
}

void do_logout(Remote *remote) {
    remote->expected = "signed-out";
    post(remote, "/api/logout", json_object());
    if (remote->call->diagnostics->errors == 0 && remote_remember(remote, NULL)) {
        fputs("Signed out.\n", remote->call->text);
    }
}

void do_token(Remote *remote) {
    Call *call = remote->call;
    bool is_new = call->command == &command_tokens_new;
    const json_t *answer = post(remote, is_new ? "/api/tokens" : "/api/tokens/revoke",
                                json_pack("{ss}", "name", call->operands[0]));
    if (answer) {
        table_print_one(call->text, answer, "name token");
        fputs(is_new ? "Give it to the agent as KILN_TOKEN. It is never shown again.\n"
                     : "It is revoked.\n",
              call->text);
    }
}

void ask_policy(Remote *remote) {
    Call *call = remote->call;
    if (call_given(call, "devices") && call_given(call, "no-devices")) {
        call_fail(call, "usage", "Give one or the other.", "--devices and --no-devices disagree");
        return;
    }
    bool sets = call_given(call, "devices") || call_given(call, "no-devices");
    const json_t *answer = remote_adopt(
        remote, sets ? remote_send(remote, "PUT", "/api/policy",
                                   json_pack("{so}", "devices", list_of(call, "devices")))
                     : remote_get(remote, "/api/policy"));
    if (answer) {
        bool any = json_array_size(json_object_get(answer, "devices")) > 0;
        fprintf(call->text, "Going live needs a person's approval%s.\n",
                any ? ", and runs that pass on these" : "");
        table_print_one(call->text, answer, "devices");
    }
}

// Packs.

static const char *pack_path(const Remote *remote, const char *hash, const char *last) {
    return remote_path(remote, "/api/packs/%s/%s", hash, last);
}

static void print_cascade(FILE *out, const json_t *answer, const char *heading) {
    const json_t *cascade = json_object_get(answer, "cascade");
    int64_t unshown = member_number(answer, "total") - (int64_t)json_array_size(cascade);
    if (json_array_size(cascade) > 0) {
        fprintf(out, "%s\n", heading);
        table_print(out, cascade, PACK_COLUMNS);
    }
    if (unshown > 0) {
        fprintf(out, "and %lld more that are not approved.\n", (long long)unshown);
    }
}

static void print_pack(Call *call, const json_t *answer) {
    table_print_one(call->text, json_object_get(answer, "pack"), PACK_COLUMNS " missingDevices");
}

void do_review(Remote *remote) {
    Call *call = remote->call;
    const json_t *answer =
        post(remote, pack_path(remote, call->operands[0], verb_of(call)), json_object());
    print_pack(call, answer);
    print_cascade(call->text, answer, "These came back with it:");
}

static bool confirm_pull(Call *call, const json_t *cascade) {
    if (member_number(cascade, "total") == 0 || call_given(call, "yes")) {
        return true;
    }
    bool asked = prompt_is_possible(call);
    print_cascade(asked ? stdout : call->text, cascade, "These need it, and would be pulled too:");
    return (asked && prompt_yes("Pull them all?")) ||
           diagnostics_add(
               call->diagnostics,
               (Diagnostic){.code = "unconfirmed",
                            .message = "nothing was pulled, as other packs need this one",
                            .hint = "To pull them too, add --yes."});
}

void do_pull(Remote *remote) {
    Call *call = remote->call;
    const char *hash = call->operands[0];
    const json_t *cascade =
        remote_adopt(remote, remote_get(remote, pack_path(remote, hash, "cascade")));
    if (!cascade || !confirm_pull(call, cascade)) {
        return;
    }
    json_t *hashes = json_array();
    size_t index;
    const json_t *pack;
    json_array_foreach(json_object_get(cascade, "cascade"), index, pack) {
        json_array_append(hashes, json_object_get(pack, "hash"));
    }
    const json_t *answer =
        post(remote, pack_path(remote, hash, "pull"), json_pack("{so}", "confirm", hashes));
    print_pack(call, answer);
    print_cascade(call->text, answer, "These were pulled with it:");
}

void do_attach(Remote *remote) {
    Call *call = remote->call;
    Source source;
    json_t *report =
        source_read(&source, call->operands[0], MAX_DOCUMENT_MEGABYTES, call->diagnostics)
            ? source_parse_json(&source, call->diagnostics)
            : NULL;
    const json_t *runs = json_object_get(report, "devices");
    const char *hash = member_text(report, "hash");
    if (report && (!hash || json_array_size(runs) == 0)) {
        diagnostics_add(
            call->diagnostics,
            (Diagnostic){.code = "no-device-run",
                         .file = source.file,
                         .message = "this is not a gate report with a device run",
                         .hint = "Add one with `kiln gate PACK --device NAME --report`."});
    }
    const json_t *answer = NULL;
    for (size_t i = 0; i < json_array_size(runs) && call->diagnostics->errors == 0; i++) {
        json_t *run = json_array_get(runs, i);
        answer = post(remote, pack_path(remote, hash, "devices"),
                      json_pack("{ss sb sO}", "name", member_or_empty(run, "name"), "ok",
                                member_true(run, "ok"), "run", run));
    }
    print_pack(call, answer);
    json_decref(report);
}

// Channels.

// Takes the body.
static const json_t *change_channel(Remote *remote, json_t *body) {
    Call *call = remote->call;
    const json_t *answer = post(
        remote, remote_path(remote, "/api/channels/%s/%s", call->operands[0], verb_of(call)), body);
    print_pack(call, answer);
    if (answer) {
        fprintf(call->text, "The list of %s now has version %lld.\n", call->operands[0],
                (long long)member_number(json_object_get(answer, "channel"), "version"));
    }
    return answer;
}

void warn_outranked(Call *call, const json_t *answer) {
    size_t index;
    const json_t *item;
    json_array_foreach(json_object_get(answer, "outranked"), index, item) {
        const char *message = kiln_arena_print(
            call->arena, "%s has revision %lld here, and players who can will get revision %lld",
            member_or_empty(item, "id"), (long long)member_number(item, "rev"),
            (long long)member_number(item, "by"));
        diagnostics_add(call->diagnostics,
                        (Diagnostic){SEVERITY_WARNING, "outranked", .message = message,
                                     .hint = "Raise its rev, or retire the pack with the higher."});
    }
}

// A bare number is refused, as 0.1 could mean two things.
static bool read_rollout(Call *call, json_t *body) {
    const char *text = call_text(call, "rollout");
    char *end = NULL;
    double percent = g_ascii_strtod(text, &end);
    bool valid = g_ascii_isdigit(*text) && strcmp(end + strspn(end, " "), "%") == 0;
    return (valid && json_object_set_new(body, "rollout", json_real(percent)) == 0) ||
           call_fail(call, "usage", "Give a share with its sign, such as 10% or 0.5%.",
                     "--rollout cannot be \"%s\"", text);
}

void do_release(Remote *remote) {
    Call *call = remote->call;
    json_t *body = json_pack("{ss}", "hash", call->operands[1]);
    uint64_t app = 0;
    if ((call_given(call, "rollout") && !read_rollout(call, body)) ||
        (call_given(call, "app") && !call_number(call, "app", 0, UINT32_MAX, &app))) {
        json_decref(body);
        return;
    }
    if (call_given(call, "app")) {
        json_object_set_new(body, "app", json_integer((json_int_t)app));
    }
    if (call_given(call, "platforms")) {
        json_object_set_new(body, "platforms", list_of(call, "platforms"));
    }
    warn_outranked(call, change_channel(remote, body));
}

void do_retire(Remote *remote) {
    change_channel(remote, json_pack("{ss}", "hash", remote->call->operands[1]));
}

void do_formulas(Remote *remote) {
    static const char *const states[] = {"on", "off"};
    const char *state = remote->call->operands[1];
    if (strcmp(state, states[0]) != 0 && strcmp(state, states[1]) != 0) {
        call_fail_unknown(remote->call, "setting", state, states, KILN_COUNT(states));
        return;
    }
    change_channel(remote, json_pack("{sb}", "on", strcmp(state, states[0]) == 0));
}

void do_rollback(Remote *remote) {
    const char *text = remote->call->operands[1];
    gint64 version;
    if (!g_ascii_string_to_signed(text, 10, 1, UINT32_MAX, &version, NULL)) {
        call_fail(remote->call, "usage", "`kiln channels history` lists them.",
                  "\"%s\" is not a version", text);
        return;
    }
    change_channel(remote, json_pack("{sI}", "version", (json_int_t)version));
}
