#include "import/names.h"

enum { MOST_LISTED = 40 };

void names_add(Names *names, const char *name) {
    if (names->guess.word) {
        kiln_guess_offer(&names->guess, name);
    }
    if (names->count == 0) {
        names->listed = kiln_arena_print(names->arena, "\"%s\"", name);
    } else if (names->count < MOST_LISTED) {
        names->listed = kiln_arena_print(names->arena, "%s, \"%s\"", names->listed, name);
    }
    names->count++;
}

const char *names_text(const Names *names) {
    if (names->count > MOST_LISTED) {
        return kiln_arena_print(names->arena, "%s and %zu more", names->listed,
                                names->count - MOST_LISTED);
    }
    return names->count > 0 ? names->listed : "none";
}

Diagnostic names_refusal(const Names *names, const char *code, const char *owner,
                         const char *thing) {
    KilnArena *arena = names->arena;
    const KilnGuess *guess = &names->guess;
    const char *known = names_text(names);
    return (Diagnostic){
        .code = code,
        .found = kiln_arena_print(arena, "%s", guess->word),
        .allowed = known,
        .message = kiln_arena_print(arena, "the %s has no %s \"%s\"", owner, thing, guess->word),
        .hint = guess->best ? kiln_arena_print(arena, "Did you mean \"%s\"?", guess->best)
                            : kiln_arena_print(arena, "The %ss are: %s.", thing, known)};
}
