#include "registry/log.h"

#include <glib.h>
#include <stdlib.h>

void log_event(LogLevel level, const char *event, json_t *fields) {
    static const char *const levels[] = {"info", "warning", "error"};
    GDateTime *now = g_date_time_new_now_utc();
    char *time = g_date_time_format_iso8601(now);
    json_t *line = json_pack("{ss ss ss}", "time", time, "level", levels[level], "event", event);
    json_object_update_new(line, fields);

    // One write, so that the lines of several threads or processes do not mix.
    char *text = json_dumps(line, JSON_COMPACT | JSON_REAL_PRECISION(15));
    fprintf(stderr, "%s\n", text ? text : "{}");
    free(text);
    json_decref(line);
    g_free(time);
    g_date_time_unref(now);
}

void log_trouble(Clerk *clerk, const char *event, char **last) {
    const Refusal *trouble = clerk_trouble(clerk);
    if (g_strcmp0(trouble ? trouble->message : NULL, *last) == 0) {
        return;
    }
    g_free(*last);
    *last = trouble ? g_strdup(trouble->message) : NULL;
    log_event(trouble ? LOG_ERROR : LOG_INFO, event,
              trouble ? json_pack("{ss so ss}", "code", trouble->code, "message",
                                  json_text(&clerk->arena, trouble->message), "hint", trouble->hint)
                      : json_pack("{ss}", "message", "it is working again"));
}
