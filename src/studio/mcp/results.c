#include "studio/mcp/results.h"

#include "author/member.h"
#include "author/source.h"
#include "studio/mcp/excerpt.h"
#include "studio/mcp/order.h"
#include "studio/mcp/pictures.h"
#include "studio/rpc/message.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { RESULT_BYTES = 20000 };

// The name is random, so that one from a server that has since been restarted finds nothing.
static const char *keep(Results *results, json_t *result) {
    struct Kept *slot = &results->kept[results->count++ % KEPT_RESULTS];
    g_free(slot->name);
    json_decref(slot->result);
    *slot = (struct Kept){g_strdup_printf("%08x", g_random_int()), json_incref(result)};
    return slot->name;
}

// Takes `shown`, `content` and `cuts`. Clients differ in which they show an agent, so the result is
// there both as text and as structure.
static json_t *make_reply(json_t *shown, json_t *content, json_t *cuts, const char *name) {
    for (size_t i = 0; i < json_array_size(cuts); i++) {
        json_object_set_new(json_array_get(cuts, i), "result", json_string(name));
    }
    if (json_array_size(cuts) > 0) {
        json_object_set(shown, "cut", cuts);
        json_object_set_new(shown, "note",
                            json_string("This is not all of it. For the rest, pass an entry of "
                                        "\"cut\" to the tool more."));
    }
    json_decref(cuts);
    char *text = rpc_print(shown);
    json_array_insert_new(content, 0, json_pack("{ss ss}", "type", "text", "text", text));
    free(text);
    bool failed = json_is_false(json_object_get(shown, "ok"));
    return json_pack("{so so sb}", "content", content, "structuredContent", shown, "isError",
                     failed);
}

json_t *results_present(Results *results, json_t *result) {
    KilnArena arena = tool_arena();
    json_t *content = json_array();
    json_t *cuts = json_array();
    json_t *shown = excerpt_take(result, "", 0, RESULT_BYTES, cuts, &arena);
    pictures_attach(result, "", content, cuts, &arena);
    kiln_arena_release(&arena);
    return make_reply(shown, content, cuts, json_array_size(cuts) ? keep(results, result) : NULL);
}

static json_t *find_kept(const Results *results, Call *call, const char *name) {
    for (size_t i = 0; name && i < KEPT_RESULTS; i++) {
        if (g_strcmp0(results->kept[i].name, name) == 0) {
            return results->kept[i].result;
        }
    }
    call_fail(call, "usage", "Pass an entry of a result's \"cut\", or make the first call again.",
              "\"result\" names none of the last %d results that were cut", KEPT_RESULTS);
    return NULL;
}

json_t *results_more(Results *results, Call *call, json_t *arguments) {
    // The last two only describe a cut. They are let through so that its entry can be passed whole.
    static const char *const keys[] = {"result", "path", "from", "of", "why", NULL};
    const char *name = member_text(arguments, "result");
    const json_t *pointer = json_object_get(arguments, "path");
    const json_t *skip = json_object_get(arguments, "from");
    json_t *result =
        order_check_keys(call, arguments, keys) ? find_kept(results, call, name) : NULL;
    if (!result) {
        return NULL;
    }
    const char *path = pointer ? json_string_value(pointer) : "";
    json_t *value =
        path && (!*path || *path == '/') ? pointer_get(result, path, call->arena) : NULL;
    if (!value) {
        call_fail(call, "usage", "Give a JSON Pointer, such as /diagnostics/3.",
                  "the result has nothing at that \"path\"");
        return NULL;
    }
    json_int_t from = json_integer_value(skip);
    if ((skip && !json_is_integer(skip)) || from < 0 || (size_t)from > excerpt_length(value)) {
        call_fail(call, "usage", "Take it from an entry of \"cut\", or leave it out.",
                  "\"from\" must be a whole number from 0 to %zu", excerpt_length(value));
        return NULL;
    }
    json_t *content = json_array();
    json_t *cuts = json_array();
    json_t *part = excerpt_take(value, path, (size_t)from, RESULT_BYTES, cuts, call->arena);
    if (json_is_string(value)) {
        pictures_attach(value, path, content, cuts, call->arena);
    }
    return make_reply(
        json_pack("{sb ss sI so}", "ok", true, "path", path, "from", from, "value", part), content,
        cuts, name);
}

void results_release(Results *results) {
    for (size_t i = 0; i < KEPT_RESULTS; i++) {
        g_free(results->kept[i].name);
        json_decref(results->kept[i].result);
    }
}
