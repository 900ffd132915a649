// The handlers of kiln-remote.
#ifndef KILN_STUDIO_REMOTE_HANDLERS_H
#define KILN_STUDIO_REMOTE_HANDLERS_H

#include "studio/remote/remote.h"

#define PACK_COLUMNS "hash status items releases"

void run_sync(Call *call);

// Each of these is given a line that is open.
void publish(Remote *remote);
void ask_list(Remote *remote); // For every command that lists.
void ask_pack(Remote *remote);
void ask_policy(Remote *remote);
void do_login(Remote *remote);
void do_logout(Remote *remote);
void do_attach(Remote *remote);
void do_review(Remote *remote); // Approves, rejects or restores.
void do_pull(Remote *remote);
void do_release(Remote *remote);
void do_retire(Remote *remote);
void do_formulas(Remote *remote);
void do_rollback(Remote *remote);
void do_token(Remote *remote); // Makes or revokes one.

// Makes an answer the call's result. NULL stays NULL.
const json_t *remote_adopt(Remote *remote, json_t *answer);

// Warns of each of a released pack's items that players will not get.
void warn_outranked(Call *call, const json_t *answer);

#endif
