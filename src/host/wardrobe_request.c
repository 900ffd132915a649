// Reads --wear, and finds what it names.
#include "host/state.h"

#include "author/disk.h"
#include "gate/builtin.h"

#include <glib.h>

// The first of the user's files to have it, or else a built-in. Gives the bundle too.
static const KilnDocument *find_at_hand(const Shelf *shelf, const char *id, const Bundle **home) {
    for (size_t i = 0; i < shelf_bundle_count(shelf); i++) {
        *home = shelf_bundle(shelf, i);
        for (uint32_t item = 0; !*(*home)->delivered.hex && item < (*home)->cosmetic_count;
             item++) {
            if (strcmp((*home)->cosmetics[item]->header.id, id) == 0) {
                return (*home)->cosmetics[item];
            }
        }
    }
    return NULL;
}

static bool is_at_hand(const Shelf *shelf, const char *id) {
    const Bundle *home = NULL;
    return find_at_hand(shelf, id, &home) != NULL;
}

// Reading.

static bool names_file(const Shelf *shelf, const char *word) {
    return !g_str_has_prefix(word, BUILTIN_PREFIX) && !is_at_hand(shelf, word) &&
           (strchr(word, '/') || g_str_has_suffix(word, ".json") ||
            g_str_has_suffix(word, ".sbp") || (*word && disk_exists(word)));
}

static bool pick_file(Host *host, const char *const *word, Pick *pick) {
    Shelf *shelf = &host->shelf;
    size_t index = shelf->worn_count++;
    Bundle *bundle = &shelf->worn[index];
    host->worn_reloads[index].operands = (Operands){word, 1};
    pick->file = bundle;
    bool loaded = host_load_worn(host, &host->worn_reloads[index], bundle);
    job_hand_up(bundle->job, host->call, loaded);
    return loaded;
}

static bool pick_builtin(Host *host, const char *word, Pick *pick) {
    Call *call = host->call;
    const KilnBuiltin *builtin = content_find_builtin(call, word);
    pick->id = builtin ? builtin_id(builtin, call->arena) : NULL;
    return builtin && (is_at_hand(&host->shelf, pick->id) ||
                       call_fail(call, "usage", "Name one that starts with builtin:cosmetic/.",
                                 "%s is not a cosmetic", word));
}

static bool refuse_unknown(Host *host, const char *id) {
    Call *call = host->call;
    const char **known = NULL;
    size_t count = 0;
    for (size_t i = 0; i < shelf_bundle_count(&host->shelf); i++) {
        const Bundle *bundle = shelf_bundle(&host->shelf, i);
        for (uint32_t item = 0; item < bundle->cosmetic_count; item++) {
            known = kiln_arena_grow(call->arena, known, count, sizeof *known);
            known[count++] = kiln_arena_print(
                call->arena, bundle->builtin ? BUILTIN_PREFIX "%s" : "%s",
                bundle->builtin ? bundle->builtin->name : bundle->cosmetics[item]->header.id);
        }
    }
    return count > 0 ? call_fail_unknown(call, "cosmetic", id, known, count)
                     : call_fail(call, "usage", "Name its file, or a registry with --root-key.",
                                 "there is no cosmetic \"%s\"", id);
}

static bool read_picks(Host *host, const char *const *words) {
    Wardrobe *wardrobe = &host->wardrobe;
    bool read = true;
    for (uint32_t i = 0; i < wardrobe->pick_count && read; i++) {
        Pick *pick = &wardrobe->picks[i];
        if (g_str_has_prefix(words[i], BUILTIN_PREFIX)) {
            read = pick_builtin(host, words[i], pick);
        } else if (names_file(&host->shelf, words[i])) {
            read = pick_file(host, &words[i], pick);
        } else {
            pick->id = words[i];
        }
    }
    for (uint32_t i = 0; i < wardrobe->pick_count && read; i++) {
        const char *id = wardrobe->picks[i].id;
        read = !id || is_at_hand(&host->shelf, id) || (*id && feed_is_wanted(host->call)) ||
               refuse_unknown(host, id);
    }
    return read;
}

bool wardrobe_open(Host *host) {
    Call *call = host->call;
    const char *const *words = call_list(call, "wear");
    uint32_t count = g_strv_length((char **)words);
    host->wardrobe =
        (Wardrobe){KILN_NEW(call->arena, Pick, count), count, call_given(call, "dress-bots")};
    host->shelf.worn = KILN_NEW(call->arena, Bundle, count);
    host->worn_reloads = KILN_NEW(call->arena, Reloads, count);
    if (!content_needs(call, count == 0 || call->game->dress, "cosmetics") ||
        !read_picks(host, words)) {
        return false;
    }
    if (host->wardrobe.for_bots && count + host->shelf.own.cosmetic_count == 0) {
        return call_fail(call, "usage", "Give a cosmetic, or name some with --wear.",
                         "--dress-bots has nothing to dress them in");
    }
    Needs needs = needs_begin();
    wardrobe_list_owned(host, &needs);
    feed_need(host, needs);
    return true;
}

// Finding.

void wardrobe_list_owned(const Host *host, Needs *needs) {
    const Wardrobe *wardrobe = &host->wardrobe;
    for (const Pick *pick = wardrobe->picks; pick < wardrobe->picks + wardrobe->pick_count;
         pick++) {
        if (pick->id && !is_at_hand(&host->shelf, pick->id)) {
            needs_add(needs->items, pick->id);
        }
    }
}

static void tell_of_missing(Host *host, Pick *pick, const KilnDocument *document) {
    const KilnClient *client = host->feed.subscription.client;
    bool missing = !document || !kiln_document_cosmetic(document);
    if (host->face.delivery.state == KILN_DELIVERY_STARTING) {
        return;
    }
    if (missing && !pick->missed) {
        host_warn(host, "not-worn", "Check its id. It is put on as soon as it can be.",
                  "%s is not worn, as %s", pick->id,
                  !client ? "no file has it any more"
                  : kiln_client_item(client, pick->id)
                      ? "it is not a cosmetic"
                      : "it is pulled, or the store has not got it");
    }
    pick->missed = missing;
}

Wearing wardrobe_own(Host *host) {
    Wardrobe *wardrobe = &host->wardrobe;
    Wearing wearing = {0};
    if (wardrobe->pick_count == 0) {
        wearing_add_all(&wearing, &host->shelf.own);
    }
    for (Pick *pick = wardrobe->picks; pick < wardrobe->picks + wardrobe->pick_count; pick++) {
        if (pick->file) {
            wearing_add_all(&wearing, pick->file);
            continue;
        }
        const Bundle *bundle = NULL;
        const KilnDocument *document = find_at_hand(&host->shelf, pick->id, &bundle);
        if (!document) {
            bundle = closet_find_item(host, pick->id);
            document = bundle ? kiln_pack_find(bundle->content.pack, pick->id) : NULL;
        }
        wearing_add(&wearing, bundle, document);
        tell_of_missing(host, pick, document);
    }
    return wearing;
}
