#include "studio/remote/handlers.h"

#include "studio/delivery/commands.h"

#define OPERATIONS(X) \
    X(publish, publish) \
    X(login, do_login) \
    X(logout, do_logout) \
    X(packs, ask_list) \
    X(packs_show, ask_pack) \
    X(packs_attach, do_attach) \
    X(packs_approve, do_review) \
    X(packs_reject, do_review) \
    X(packs_restore, do_review) \
    X(packs_pull, do_pull) \
    X(items, ask_list) \
    X(channels, ask_list) \
    X(channels_show, ask_list) \
    X(channels_history, ask_list) \
    X(channels_release, do_release) \
    X(channels_retire, do_retire) \
    X(channels_formulas, do_formulas) \
    X(channels_rollback, do_rollback) \
    X(tokens, ask_list) \
    X(tokens_new, do_token) \
    X(tokens_revoke, do_token) \
    X(policy, ask_policy) \
    X(failures, ask_list) \
    X(audit, ask_list)

static void with_remote(Call *call, void (*operate)(Remote *remote)) {
    Remote remote;
    if (remote_open(&remote, call)) {
        operate(&remote);
    }
    remote_close(&remote);
}

#define DEFINE_RUN(name, operate) \
    static void run_##name(Call *call) { \
        with_remote(call, operate); \
    }
OPERATIONS(DEFINE_RUN)

#define LIST_HANDLER(name, operate) {&command_##name, run_##name},
static const Handler handlers[] = {OPERATIONS(LIST_HANDLER){&command_sync, run_sync}, {0}};

const json_t *remote_adopt(Remote *remote, json_t *answer) {
    json_object_update(remote->call->result, answer);
    return answer;
}

const KilnTools kiln_remote_tools = {"remote", handlers};
