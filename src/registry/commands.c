// The short commands that work on a registry's own database and keys.
#include "registry/commands.h"

#include "base/text.h"
#include "registry/api/login.h"
#include "registry/keys.h"
#include "registry/setup.h"
#include "studio/delivery/commands.h"
#include "studio/remote/prompt.h"

#include <glib.h>
#include <time.h>

enum { MOST_ROOT_DAYS = 3650 };

bool call_duration(Call *call, const char *name, int64_t least, int64_t most, int64_t *seconds) {
    static const char units[] = "smhd";
    static const int64_t lengths[] = {1, 60, 3600, SECONDS_IN_A_DAY};
    const char *text = call_text(call, name);
    char *end = NULL;
    guint64 count = g_ascii_strtoull(text, &end, 10);
    const char *unit = g_ascii_isdigit(*text) && *end && !end[1] ? strchr(units, *end) : NULL;
    *seconds = unit && count <= G_MAXINT32 ? (int64_t)count * lengths[unit - units] : -1;
    const char *hint =
        kiln_arena_print(call->arena, "Give a whole number and s, m, h or d, from %llds to %llds.",
                         (long long)least, (long long)most);
    return (*seconds >= least && *seconds <= most) ||
           call_fail(call, "usage", hint, "--%s cannot be \"%s\"", name, text);
}

static bool check_length(Call *call, const char *what, const char *text, int fewest, int most) {
    int32_t length = kiln_text_length(text);
    return (length >= fewest && length <= most) ||
           call_fail(call, "usage", "Choose another.", "a %s is one line of %d to %d characters",
                     what, fewest, most);
}

static const char *new_password(Call *call) {
    const char *password = prompt_secret(call, "New password: ", "Again: ");
    return password && check_length(call, "password", password, PASSWORD_FEWEST_CHARACTERS,
                                    PASSWORD_MOST_CHARACTERS)
               ? password
               : NULL;
}

static void run_account(Call *call) {
    const char *name = call->operands[0];
    bool disable = call_given(call, "disable");
    const char *password = NULL;
    Site site;
    if (!site_read(call, &site) || !check_length(call, "name", name, 1, NAME_MOST_CHARACTERS) ||
        (!disable && !(password = new_password(call)))) {
        return;
    }
    Clerk clerk;
    if (clerk_open(&clerk, &site, false) && setup_check(&clerk)) {
        database_begin(clerk.database);
        if (disable &&
            !SQL_ROW(clerk.database, "SELECT name FROM accounts WHERE name = $1", name)) {
            refuse(&clerk, HTTP_NOT_FOUND, "no-account", "Check its spelling.",
                   "there is no account \"%s\"", name);
        }
        account_set(&clerk, name, password);
        clerk_commit(&clerk);
    }
    if (clerk_answer(&clerk, call)) {
        call_set(call, "name", json_string(name));
        fprintf(call->text, disable ? "%s can no longer sign in.\n" : "%s can sign in.\n", name);
    }
    clerk_close(&clerk);
}

static void run_rotate(Call *call) {
    Site site;
    uint64_t days;
    if (!site_read(call, &site) || !call_number(call, "days", 1, MOST_ROOT_DAYS, &days)) {
        return;
    }
    bool retire = call_given(call, "retire-gate");
    Rotation rotation = {call_given(call, "list"), call_given(call, "gate") || retire, retire,
                         (uint32_t)days};
    Root root;
    KilnError error;
    if (kiln_trust_start(&error) != KILN_OK ||
        !keys_rotate(&site, rotation, time(NULL), call->arena, &root, &error)) {
        call_fail(call, "bad-keys",
                  "It needs " ROOT_KEY_FILE ", " ROOT_PUBLIC_FILE " and the last " PATH_ROOT ".",
                  "%s", error.message);
        return;
    }
    call_set(call, "version", json_integer(root.version));
    call_set(call, "expires", json_integer(root.expires));
    fprintf(call->text, "The root document now has version %u, and lasts for %u days.\n",
            root.version, rotation.days);
    fprintf(call->text, "Put " PATH_ROOT "%s in each server's keys folder%s.\n",
            rotation.list ? " and " LIST_KEY_FILE : "",
            rotation.gate ? ", and " GATE_KEY_FILE " in each worker's" : "");
}

static const Handler handlers[] = {
    {&command_registry, run_registry},
    {&command_registry_account, run_account},
    {&command_registry_rotate, run_rotate},
    {&command_registry_backup, run_backup},
    {&command_registry_restore, run_restore},
    {&command_worker, run_worker},
    {0},
};

const KilnTools kiln_registry_tools = {"registry", handlers};
