// A command's line to a registry: as the agent whose token is in KILN_TOKEN, or else as the person
// who has signed in.
#ifndef KILN_STUDIO_REMOTE_REMOTE_H
#define KILN_STUDIO_REMOTE_REMOTE_H

#include "author/member.h"
#include "studio/command.h"
#include "studio/remote/http.h"

typedef struct Remote {
    Call *call;
    const char *url;
    CURL *easy;
    const char *credentials[2]; // Header lines, or NULL.
    json_t *kept;

    HttpReply last;
    const char *expected; // The code of a refusal that is not to be reported. Optional.
    json_t *refusal;      // The last one's whole answer, or NULL.
} Remote;

// The address that a command with OPTION_REGISTRY is to use. Reports a bad one, and gives NULL.
const char *remote_url(Call *call);

// Close it either way.
bool remote_open(Remote *remote, Call *call);
void remote_close(Remote *remote);

// A path, with each "%s" standing for one of the words that follow, which are escaped.
const char *remote_path(const Remote *remote, const char *form, ...);

// These report a refusal or a failure, and give NULL or false. An answer lasts until it is closed.
json_t *remote_get(Remote *remote, const char *path);
json_t *remote_send(Remote *remote, const char *method, const char *path,
                    json_t *body); // Takes it.
bool remote_upload(Remote *remote, const char *path, KilnBytes bytes);
bool remote_download(Remote *remote, const char *path, const char *file);

// Keeps the session that the last answer began or, with a NULL `csrf`, forgets this registry's.
bool remote_remember(Remote *remote, const char *csrf);

#endif
