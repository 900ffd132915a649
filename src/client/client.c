// Opening a client, and reading its catalogue.
#include "client/client.h"

#include "client/view.h"
#include "trust/paths.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static const char *fault_in(const KilnClientDesc *desc) {
    const KilnFiles *files = &desc->files;
    if (!desc->game || !kiln_is_plain_name(desc->game) || !desc->channel ||
        !kiln_is_plain_name(desc->channel)) {
        return "a game's name and a channel's are each up to 32 of a to z, 0 to 9 and \"-\"";
    }
    if (desc->root_key_count == 0) {
        return "a client needs a root key";
    }
    if (!desc->player || !*desc->player) {
        return "a client needs the player's id";
    }
    if ((uint32_t)desc->platform >= KilnPlatform_type.count) {
        return "there is no such platform";
    }
    if (!files->read || !files->append || !files->commit || !files->remove || !files->list ||
        !desc->clock.now || !desc->clock.wait) {
        return "a client needs files and a clock";
    }
    return desc->report_failures && !desc->transport.post
               ? "failures cannot be reported with a transport that cannot post"
               : NULL;
}

static const char *copy_text(KilnArena *arena, const char *text) {
    return kiln_arena_copy(arena, text, strlen(text));
}

static KilnStatus set_up(Setup *setup, const KilnClientDesc *desc, KilnArena *arena,
                         KilnError *error) {
    PublicKey *keys = KILN_NEW(arena, PublicKey, desc->root_key_count);
    *setup = (Setup){*desc, {keys, desc->root_key_count}};
    setup->desc.game = copy_text(arena, desc->game);
    setup->desc.channel = copy_text(arena, desc->channel);
    setup->desc.player = copy_text(arena, desc->player);
    setup->desc.root_keys = NULL;
    setup->desc.capacity = desc->capacity ? desc->capacity : KILN_STORE_BYTES;
    if (!keys || arena->exhausted) {
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "there is no memory for the client");
    }
    for (uint32_t i = 0; i < desc->root_key_count; i++) {
        if (!kiln_key_parse(desc->root_keys[i], &keys[i])) {
            return kiln_fail(error, KILN_MISUSE, "a root key is 64 hexadecimal digits");
        }
    }
    return KILN_OK;
}

KilnStatus kiln_client_open(const KilnClientDesc *desc, KilnClient **client, KilnError *error) {
    *client = NULL;
    const char *fault = fault_in(desc);
    if (fault) {
        return kiln_fail(error, KILN_MISUSE, "%s", fault);
    }
    KilnArena arena = {desc->allocator};
    KilnClient *made = KILN_NEW(&arena, KilnClient, 1);
    if (!made) {
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "there is no memory for the client");
    }
    made->arena = arena;
    KilnStatus status = kiln_trust_start(error);
    status = status == KILN_OK ? set_up(&made->setup, desc, &made->arena, error) : status;
    status = status == KILN_OK ? kiln_state_read(&made->setup, &made->state, error) : status;
    if (status != KILN_OK) {
        kiln_arena_release(&made->arena);
        return status;
    }
    kiln_loans_recall(made);
    *client = made;
    return KILN_OK;
}

void kiln_client_close(KilnClient *client) {
    if (!client) {
        return;
    }
    assert(!client->loans && !client->updating);

    // All that is lost if this fails is when each pack was last played.
    if (client->unsaved) {
        kiln_state_write(&client->setup, client->state, NULL);
    }
    kiln_state_destroy(client->state);
    kiln_arena_release(&client->arena);
}

KilnCatalogue kiln_client_catalogue(const KilnClient *client) {
    const State *state = client->state;
    return (KilnCatalogue){state->items, state->item_count, state->list.version, client->waiting,
                           state->list.formulas || state->list.version == 0};
}

static int compare_id(const void *id, const void *item) {
    return strcmp(id, ((const KilnItem *)item)->id);
}

const KilnItem *kiln_client_item(const KilnClient *client, const char *id) {
    const State *state = client->state;
    return bsearch(id, state->items, state->item_count, sizeof(KilnItem), compare_id);
}

bool kiln_client_has(const KilnClient *client, const char *hash) {
    View view = {&client->setup, client->state, &client->state->list};
    const ListedPack *pack = kiln_list_pack(view.list, hash);
    return pack && kiln_view_allows(view, pack) && kiln_view_holds(view, pack);
}
