#include "studio/changes/patch.h"

#include "author/member.h"
#include "base/text.h"
#include "studio/changes/place.h"

#include <string.h>

// Each copy can double a document, so all that a patch puts anywhere is weighed, in about the bytes
// of its text.
enum { MOST_WEIGHT = 2 * MAX_DOCUMENT_MEGABYTES << 20, VALUE_WEIGHT = 16, LONGEST_QUOTED = 200 };

typedef struct Patcher {
    const Source *source;
    Diagnostics *diagnostics;
    KilnArena *arena;
    json_t *document;
    size_t weight;

    json_t *operation;
    const char *at; // The operation's place in the source.
} Patcher;

// `member` is the one of the operation that is at fault, or NULL for all of it.
static bool report(Patcher *patcher, const char *member, Diagnostic diagnostic) {
    diagnostic.path = member ? pointer_to_key(patcher->arena, patcher->at, member) : patcher->at;
    return source_report(patcher->source, diagnostic, patcher->diagnostics);
}

static bool refuse(Patcher *patcher, const char *member, const char *message, const char *hint) {
    return report(patcher, member,
                  (Diagnostic){.code = "bad-patch", .message = message, .hint = hint});
}

static const char *text_of(const Patcher *patcher, const char *member) {
    return member_text(patcher->operation, member);
}

// Places.

static bool find_room(Patcher *patcher, Place *place) {
    return place_find(place, patcher->document, text_of(patcher, "path"), true, patcher->arena) ||
           report(patcher, "path", place->missing);
}

static bool find_value(Patcher *patcher, const char *member, Place *place) {
    bool found =
        place_find(place, patcher->document, text_of(patcher, member), false, patcher->arena);
    return (found && place->value) || report(patcher, member, place->missing);
}

// Returns how deep the value is.
static size_t weigh(json_t *json, size_t *weight) {
    size_t deepest = 0;
    void *member = json_object_iter(json);
    *weight += VALUE_WEIGHT + json_string_length(json);
    for (size_t i = 0; member || i < json_array_size(json); i++) {
        *weight += member ? strlen(json_object_iter_key(member)) : 0;
        size_t depth =
            weigh(member ? json_object_iter_value(member) : json_array_get(json, i), weight);
        deepest = depth > deepest ? depth : deepest;
        member = json_object_iter_next(json, member);
    }
    return deepest + (json_is_object(json) || json_is_array(json));
}

// Puts a copy of the value. In a list it goes before what is there, unless it is to replace that.
static bool put(Patcher *patcher, const Place *place, json_t *value, bool replacing) {
    if (place->depth + weigh(value, &patcher->weight) > MAX_JSON_DEPTH) {
        return refuse(patcher, NULL, "the document would be over the limit of 64 levels",
                      "Nest it less.");
    }
    if (patcher->weight > MOST_WEIGHT) {
        return refuse(patcher, NULL, "the patch adds more than a document can hold",
                      "A document is at most 16 MB.");
    }
    json_t *copy = json_deep_copy(value);
    if (!place->parent) {
        json_decref(patcher->document);
        patcher->document = copy;
    } else if (json_is_object(place->parent)) {
        json_object_set_new(place->parent, place->key, copy);
    } else if (replacing) {
        json_array_set_new(place->parent, place->index, copy);
    } else {
        json_array_insert_new(place->parent, place->index, copy);
    }
    return true;
}

// Under its own id, an item is added as a member is under its key: it is new, or it replaces.
static bool insert(Patcher *patcher, json_t *value) {
    Place place;
    if (!find_room(patcher, &place)) {
        return false;
    }
    bool own_id = place.by_id && has_id(value, place.key);
    if (place.by_id && !place.value && !own_id) {
        place.missing.hint = kiln_arena_print(
            patcher->arena, "%s To append, end the path with \"-\".", place.missing.hint);
        return report(patcher, "path", place.missing);
    }
    return put(patcher, &place, value, own_id && place.value);
}

static bool take_out(Patcher *patcher, const Place *place) {
    if (!place->parent) {
        return refuse(patcher, "path", "a patch cannot remove the whole document",
                      "Delete its file.");
    }
    return (json_is_array(place->parent) ? json_array_remove(place->parent, place->index)
                                         : json_object_del(place->parent, place->key)) == 0;
}

// Operations.

static bool do_add(Patcher *patcher) {
    return insert(patcher, json_object_get(patcher->operation, "value"));
}

static bool do_remove(Patcher *patcher) {
    Place place;
    return find_value(patcher, "path", &place) && take_out(patcher, &place);
}

// A parameter that is not written has its default, so there is always one to replace.
static bool do_replace(Patcher *patcher) {
    Place place;
    return find_room(patcher, &place) &&
           (place.value || place.parameter || report(patcher, "path", place.missing)) &&
           put(patcher, &place, json_object_get(patcher->operation, "value"), true);
}

static bool do_move(Patcher *patcher) {
    Place from;
    Place to;
    if (!find_value(patcher, "from", &from)) {
        return false;
    }
    bool found =
        place_find(&to, patcher->document, text_of(patcher, "path"), false, patcher->arena);
    const char *within = kiln_text_after(to.plain, from.plain);
    if (within && *within == '/') {
        return refuse(patcher, "path", "a value cannot be moved into itself", "Use \"copy\".");
    }
    if (found && within && !*within) {
        return true;
    }
    json_t *value = json_incref(from.value);
    bool moved = take_out(patcher, &from) && insert(patcher, value);
    json_decref(value);
    return moved;
}

static bool do_copy(Patcher *patcher) {
    Place from;
    return find_value(patcher, "from", &from) && insert(patcher, from.value);
}

// As json_equal, except that 1 and 1.0 are the same.
static bool same_value(json_t *first, json_t *second) {
    if (json_is_array(first) && json_is_array(second)) {
        bool same = json_array_size(first) == json_array_size(second);
        for (size_t i = 0; same && i < json_array_size(first); i++) {
            same = same_value(json_array_get(first, i), json_array_get(second, i));
        }
        return same;
    }
    if (json_is_object(first) && json_is_object(second)) {
        bool same = json_object_size(first) == json_object_size(second);
        for (void *next = json_object_iter(first); same && next;
             next = json_object_iter_next(first, next)) {
            same = same_value(json_object_iter_value(next),
                              json_object_get(second, json_object_iter_key(next)));
        }
        return same;
    }
    bool mixed = json_is_number(first) && json_is_number(second) && first->type != second->type;
    return mixed ? json_number_value(first) == json_number_value(second)
                 : json_equal(first, second);
}

static bool do_test(Patcher *patcher) {
    Place place;
    if (!find_value(patcher, "path", &place)) {
        return false;
    }
    if (same_value(place.value, json_object_get(patcher->operation, "value"))) {
        return true;
    }
    char *found = KILN_NEW(patcher->arena, char, LONGEST_QUOTED + 1);
    bool fits = json_dumpb(place.value, found, LONGEST_QUOTED,
                           JSON_ENCODE_ANY | JSON_REAL_PRECISION(15)) <= LONGEST_QUOTED;
    const char *message = kiln_arena_print(patcher->arena, "the test failed: \"%s\" is %s",
                                           text_of(patcher, "path"), fits ? found : "otherwise");
    return report(patcher, "value",
                  (Diagnostic){.code = "test-failed",
                               .found = fits ? found : NULL,
                               .message = message,
                               .hint = "Read the document again with `kiln show`."});
}

typedef struct Verb {
    const char *name;
    const char *member; // What it needs besides "path", or NULL.
    bool (*run)(Patcher *patcher);
} Verb;

static const Verb verbs[] = {
    {"add", "value", do_add},  {"remove", NULL, do_remove}, {"replace", "value", do_replace},
    {"move", "from", do_move}, {"copy", "from", do_copy},   {"test", "value", do_test},
};

// Reading.

static const Verb *find_verb(Patcher *patcher) {
    const char *name = text_of(patcher, "op");
    if (!name) {
        refuse(patcher, NULL, "an operation is an object with an \"op\"",
               "A patch is a list such as [{\"op\": \"replace\", \"path\": "
               "\"/blocks/ground/p/width\", \"value\": \"12m\"}].");
        return NULL;
    }
    for (size_t i = 0; i < KILN_COUNT(verbs); i++) {
        if (strcmp(verbs[i].name, name) == 0) {
            return &verbs[i];
        }
    }
    refuse(patcher, "op", kiln_arena_print(patcher->arena, "there is no operation \"%s\"", name),
           "Use one of: add, remove, replace, move, copy, test.");
    return NULL;
}

static bool check_member(Patcher *patcher, const Verb *verb, const char *member) {
    bool is_value = strcmp(member, "value") == 0;
    if (is_value ? json_object_get(patcher->operation, member) != NULL
                 : text_of(patcher, member) != NULL) {
        return true;
    }
    return refuse(patcher, member,
                  kiln_arena_print(patcher->arena, "%s needs a \"%s\"", verb->name, member),
                  is_value ? "Give it any JSON value."
                           : "Give it a JSON Pointer, such as \"/blocks/gate/p/open\".");
}

// The standard says to ignore them, but one may be a slip.
static void warn_of_others(Patcher *patcher, const Verb *verb) {
    json_t *operation = patcher->operation;
    for (void *next = json_object_iter(operation); next;
         next = json_object_iter_next(operation, next)) {
        const char *key = json_object_iter_key(next);
        if (strcmp(key, "op") != 0 && strcmp(key, "path") != 0 &&
            (!verb->member || strcmp(key, verb->member) != 0)) {
            const char *message =
                kiln_arena_print(patcher->arena, "%s makes no use of \"%s\"", verb->name, key);
            report(patcher, key,
                   (Diagnostic){SEVERITY_WARNING, "unknown-key", .message = message,
                                .hint = "Leave it out."});
        }
    }
}

static bool run_operation(Patcher *patcher, json_t *operation, const char *at) {
    patcher->operation = operation;
    patcher->at = at;
    const Verb *verb = find_verb(patcher);
    if (!verb || !check_member(patcher, verb, "path") ||
        (verb->member && !check_member(patcher, verb, verb->member))) {
        return false;
    }
    warn_of_others(patcher, verb);
    return verb->run(patcher);
}

json_t *patch_apply(Patch patch, json_t *document, Diagnostics *diagnostics) {
    Patcher patcher = {patch.source, diagnostics, diagnostics->arena, json_deep_copy(document),
                       .at = patch.pointer};
    size_t count = json_array_size(patch.json);
    bool done = json_is_array(patch.json) || run_operation(&patcher, patch.json, patch.pointer);
    if (count > PATCH_MOST_OPERATIONS) {
        done = refuse(&patcher, NULL, "the patch is over the limit of 10,000 operations",
                      "Split it, or give the whole document.");
    }
    for (size_t i = 0; done && i < count; i++) {
        done = run_operation(&patcher, json_array_get(patch.json, i),
                             kiln_arena_print(patcher.arena, "%s/%zu", patch.pointer, i));
    }
    if (!done) {
        json_decref(patcher.document);
    }
    return done ? patcher.document : NULL;
}
