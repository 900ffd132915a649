#include "author/arguments.h"

#include "author/reader.h"
#include "document/value.h"

#include <ctype.h>
#include <string.h>

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

enum { LONGEST_SPLICED_TEXT = 4096 };

bool mention_find(KilnArena *arena, const char *text, Mention *mention) {
    const char *dollar = strchr(text, '$');
    if (!dollar) {
        return false;
    }
    if (dollar[1] == '$') {
        *mention = (Mention){dollar, dollar + 2};
        return true;
    }
    bool braced = dollar[1] == '{';
    const char *name = dollar + 1 + braced;
    size_t length = strspn(name, NAME_LETTERS);
    if (braced && name[length] != '}') {
        *mention = (Mention){dollar, name, ""};
    } else {
        *mention = (Mention){dollar, name + length + braced, kiln_arena_copy(arena, name, length)};
    }
    return true;
}

const char *mention_whole(KilnArena *arena, const char *text) {
    Mention mention;
    return *text == '$' && mention_find(arena, text, &mention) && *mention.end == 0 ? mention.name
                                                                                    : NULL;
}

bool is_argument_name(const char *name) {
    return isalpha((unsigned char)*name) && name[strspn(name, NAME_LETTERS)] == 0 &&
           kiln_is_name(name, false);
}

static void describe_unknown(KilnArena *arena, json_t *arguments, const char *name,
                             Diagnostic *fault) {
    KilnGuess guess = {.word = name};
    for (void *next = json_object_iter(arguments); next;
         next = json_object_iter_next(arguments, next)) {
        kiln_guess_offer(&guess, json_object_iter_key(next));
    }
    fault->code = "unknown-argument";
    fault->message = *name ? kiln_arena_print(arena, "the group has no argument \"%.96s\"", name)
                           : "no argument's name follows this \"$\"";
    fault->hint = *name && guess.best
                      ? kiln_arena_print(arena, "Did you mean \"$%s\"?", guess.best)
                      : "Declare it in the group's \"args\", or write \"$$\" for a dollar sign.";
}

static const char *text_of(KilnArena *arena, json_t *arguments, const char *name,
                           Diagnostic *fault) {
    const json_t *value = json_object_get(arguments, name);
    if (!value) {
        describe_unknown(arena, arguments, name, fault);
        return NULL;
    }
    if (json_is_object(value) || json_is_array(value)) {
        *fault = (Diagnostic){
            .code = "wrong-type",
            .message = kiln_arena_print(arena, "$%s is %s, which cannot be a part of a string",
                                        name, json_is_array(value) ? "a list" : "an object"),
            .hint = "Give it a string or a number, or write it alone between its quotes."};
        return NULL;
    }
    return json_is_string(value) ? json_string_value(value)
           : json_is_null(value) ? NULL
                                 : json_excerpt(arena, value);
}

typedef struct Splice {
    char text[LONGEST_SPLICED_TEXT];
    size_t length; // Past the text's size once it has overflowed.
} Splice;

static void append(Splice *splice, const char *text, size_t length) {
    if (splice->length + length <= sizeof splice->text) {
        memcpy(splice->text + splice->length, text, length);
    }
    splice->length += length;
}

const char *arguments_splice(KilnArena *arena, json_t *arguments, const char *text,
                             Diagnostic *fault) {
    Splice splice;
    splice.length = 0;
    bool known = true;
    for (Mention mention; mention_find(arena, text, &mention); text = mention.end) {
        const char *piece = mention.name ? text_of(arena, arguments, mention.name, fault) : "$";
        if (fault->code) {
            return NULL;
        }
        known &= piece != NULL;
        append(&splice, text, (size_t)(mention.start - text));
        append(&splice, piece ? piece : "", piece ? strnlen(piece, LONGEST_SPLICED_TEXT + 1) : 0);
    }
    append(&splice, text, strlen(text));
    if (splice.length > sizeof splice.text) {
        *fault =
            (Diagnostic){.code = "too-large",
                         .message = "with its arguments, this is over the limit of 4,096 bytes",
                         .hint = "Shorten it, or them."};
        return NULL;
    }
    return known ? kiln_arena_copy(arena, splice.text, splice.length) : NULL;
}
