// The dashboard, which is built from web/dashboard and linked in.
#include "registry/api/route.h"

// Nothing runs but its own script, so text from a pack could do nothing even if it became markup.
#define DASHBOARD_POLICY \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; " \
    "connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; " \
    "frame-ancestors 'none'"

// A name and a text each, and then NULL.
extern const char *const dashboard_files[][2];

static void give_page(Request *request) {
    const char *path = request->inquiry->route->path;
    const char *name = path[1] ? path + 1 : "index.html";
    size_t index = 0;
    while (strcmp(dashboard_files[index][0], name) != 0) {
        index++;
    }
    KilnBytes bytes = bytes_of_text(dashboard_files[index][1]);
    request->reply.body = g_bytes_new_static(bytes.data, bytes.size);
    request->reply.cache_control = "no-cache";
    request->reply.policy = DASHBOARD_POLICY;
    request->reply.tag = kiln_digest_of(bytes);
}

const Route page_routes[] = {
    {"GET", "/", ACCESS_ANYONE, "Open the dashboard.", "The page.", NULL, give_page,
     "text/html; charset=utf-8"},
    {"GET", "/dashboard.js", ACCESS_ANYONE, "Fetch its script.", "The file.", NULL, give_page,
     "text/javascript; charset=utf-8"},
    {"GET", "/dashboard.css", ACCESS_ANYONE, "Fetch its styles.", "The file.", NULL, give_page,
     "text/css; charset=utf-8"},
    {0},
};
