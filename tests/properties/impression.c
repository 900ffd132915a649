#include "impression.h"
#include "parade.h"

#include "brawl/core/match.h"
#include "gate/play.h"
#include "support/theatre.h"

enum { COMMANDS = 20000, MIXER_RATE = 8400 };

#define MIX(hash, value) kiln_hash_bytes(hash, &(value), sizeof(value))

static uint64_t mix_commands(uint64_t hash, const KilnCommand *commands, uint32_t count, bool deep);

static uint64_t mix_glaze(uint64_t hash, const KilnGlaze *glaze) {
    for (uint32_t i = 0; i < glaze->count; i++) {
        const KilnWash *wash = &glaze->washes[i];
        hash = MIX(MIX(MIX(MIX(hash, wash->kind), wash->pattern), wash->blend), wash->colors);
        hash = MIX(MIX(MIX(MIX(hash, wash->strength), wash->place), wash->seed), wash->lines);
    }
    return hash;
}

static uint64_t mix_shape(uint64_t hash, const KilnCommand *command, bool deep) {
    switch (command->kind) {
    case KILN_DRAW_CAPSULE:
        return MIX(hash, command->capsule);
    case KILN_DRAW_CIRCLE:
    case KILN_DRAW_GLOW:
        return MIX(hash, command->disc);
    case KILN_DRAW_ELLIPSE:
        return MIX(hash, command->ellipse);
    case KILN_DRAW_BOX:
        return MIX(hash, command->box);
    case KILN_DRAW_TRIANGLE:
    case KILN_DRAW_QUAD:
        return MIX(hash, command->corners);
    case KILN_DRAW_RING:
    case KILN_DRAW_ARC:
        return MIX(hash, command->arc);
    case KILN_DRAW_STAR:
        return MIX(hash, command->star);
    case KILN_DRAW_PATH:
        return kiln_hash_bytes(hash, command->path.points, command->path.count * sizeof(KilnPoint));
    case KILN_DRAW_STROKE:
        return kiln_hash_bytes(MIX(hash, command->stroke.width), command->stroke.points,
                               command->stroke.count * sizeof(KilnPoint));
    case KILN_DRAW_TEXT:
        hash = MIX(MIX(MIX(hash, command->label.at), command->label.size), command->label.font);
        return kiln_hash_text(MIX(MIX(hash, command->label.grow), command->label.max_width),
                              command->label.text);
    case KILN_DRAW_PICTURE:
        hash = MIX(MIX(hash, command->placed.transform), command->placed.picture->bounds);
        return deep ? mix_commands(hash, command->placed.picture->commands,
                                   command->placed.picture->count, true)
                    : hash;
    case KILN_DRAW_BEGIN_GROUP:
        hash = command->group->clipped ? MIX(hash, command->group->clip) : hash;
        hash = command->group->glaze ? mix_glaze(hash, command->group->glaze) : hash;
        return MIX(MIX(MIX(hash, command->group->transform), command->group->tone),
                   command->group->opacity);
    case KILN_DRAW_END_GROUP:
        break;
    }
    return hash;
}

static uint64_t mix_commands(uint64_t hash, const KilnCommand *commands, uint32_t count,
                             bool deep) {
    for (uint32_t i = 0; i < count; i++) {
        hash = mix_shape(MIX(hash, commands[i].paint), &commands[i], deep);
    }
    return hash;
}

static uint64_t mix_stage(uint64_t hash, const KilnStage *stage) {
    const KilnScene *scene = stage->scene;
    hash =
        MIX(MIX(MIX(hash, scene->frame.kill), scene->frame.min_players), scene->frame.max_players);
    hash = kiln_hash_text(MIX(hash, stage->nav.survey.route_count), scene->frame.badge);
    for (const KilnCollider *collider = scene->colliders;
         collider < scene->colliders + scene->collider_count; collider++) {
        hash = MIX(MIX(MIX(hash, collider->one_way), collider->slippery), collider->slides);
        hash = kiln_hash_bytes(hash, collider->polygon.points,
                               collider->polygon.count * sizeof(KilnVec2));
    }
    for (const KilnMarker *marker = scene->markers; marker < scene->markers + scene->marker_count;
         marker++) {
        hash = MIX(MIX(hash, marker->at), marker->health);
    }
    for (uint32_t i = 0; i < scene->document->node_count; i++) {
        const KilnNode *node = &scene->document->nodes[i];
        hash =
            kiln_hash_number(hash, node->block->implies ? node->block->implies(node->params) : 0);
    }
    for (const KilnTag *tag = scene->tags; tag < scene->tags + scene->tag_count; tag++) {
        hash = kiln_hash_text(MIX(MIX(MIX(hash, tag->node->index), tag->tier), tag->hazard),
                              tag->kind);
        for (uint32_t i = 0; i < tag->use_count; i++) {
            hash = kiln_hash_text(hash, tag->uses[i]);
        }
    }
    return hash;
}

static uint64_t mix_tick(uint64_t hash, const KilnMatch *match, KilnMixer *mixer) {
    const KilnScene *scene = match->stage->scene;
    for (uint32_t i = 0; i < scene->document->signal_count; i++) {
        hash = hash * 31 + (uint16_t)kiln_world_signals(match->world)[i];
    }
    KilnSoundList sounds = {0};
    brawl_game.listen(match, &sounds);
    for (const KilnSound *sound = sounds.items; sound < sounds.items + sounds.count; sound++) {
        hash = kiln_hash_text(hash, sound->clip ? sound->clip->id : "");
        hash = kiln_hash_text(hash, kiln_sound_caption(sound));
        hash = MIX(MIX(MIX(MIX(hash, sound->volume), sound->pan), sound->pitch), sound->loop);
        hash = MIX(hash, sound->cue);
    }
    for (const KilnSound *sound = sounds.items;
         match->stage->rehearsed && sound < sounds.items + sounds.count; sound++) {
        const float treatment[] = {sound->low_pass, sound->high_pass, sound->offset, sound->length,
                                   sound->fade_in,  sound->fade_out,  sound->duck,   sound->hush};
        hash = MIX(hash, treatment);
    }
    if (mixer) {
        float samples[2 * MIXER_RATE / KILN_TICK_RATE];
        kiln_mixer_hear(mixer, &sounds);
        kiln_mixer_render(mixer, samples, KILN_COUNT(samples) / 2);
        hash = MIX(hash, samples);
    }
    return hash;
}

// Only a map that has sounds of its own, or plays any, is worth the time. Each bus has its own
// volume, so that a change of bus can be heard.
static KilnMixer *mixer_for(const KilnDocument *map) {
    KilnMixer *mixer = NULL;
    for (uint32_t i = 0; i < map->node_count && !mixer; i++) {
        if (map->nodes[i].block->voicing || map->nodes[i].block->listen) {
            assert_int_equal(kiln_mixer_create(&(KilnMixerDesc){.rate = MIXER_RATE}, &mixer, NULL),
                             KILN_OK);
        }
    }
    for (int bus = 0; mixer && bus < KILN_BUS_COUNT; bus++) {
        kiln_mixer_set_volume(mixer, (KilnBus)bus, 1 - (float)bus / 10);
    }
    return mixer;
}

// A picture never changes, so only some frames look inside them.
static uint64_t mix_frame(uint64_t hash, const KilnMatch *match, KilnDrawList *list, bool deep) {
    for (const KilnZone *zone = match->terrain.zones;
         zone < match->terrain.zones + match->stage->scene->zone_count; zone++) {
        hash = MIX(MIX(MIX(MIX(MIX(hash, zone->box), zone->off), zone->vector), zone->strength),
                   zone->spares);
    }
    kiln_draw_list_clear(list);
    brawl_game.draw(match, (KilnShot){{1280, 720}, .hud = true}, list);
    return mix_commands(hash, list->commands, list->count, deep);
}

// What decides whether a film plays, and how it ends.
static uint64_t mix_film(uint64_t hash, const KilnFilm *film) {
    const KilnCasting *casting = &film->casting;
    const KilnFitting *fitting = &film->fitting;
    const int32_t numbers[] = {casting->slot,     casting->odds,      fitting->gap.x,
                               fitting->gap.y,    fitting->shift,     fitting->room,
                               fitting->headroom, fitting->needs,     fitting->within,
                               fitting->anywhere, film->handoff.gloat};
    return kiln_hash_text(MIX(hash, numbers), fitting->tag ? fitting->tag : "");
}

static KilnStage *open_stage(KilnBytes pack, const KilnDocument *document, Setting *setting) {
    KilnStage *stage = NULL;
    if (document->kind->staged) {
        setting->match = (KilnMatchDesc){2, .seed = setting->match.seed,
                                         .first_round = 3 * (uint32_t)setting->match.seed - 3};
        return theatre_stage(pack, document->header.id, setting->variant, (KilnBytes){0});
    }
    KilnStageDesc desc = {pack, document->header.id, setting->variant};
    assert_int_equal(brawl_game.stage_open(&desc, &stage, NULL), KILN_OK);
    return stage;
}

// What a shop shows of it, and the film that it carries.
static uint64_t mix_listing(uint64_t hash, const KilnCosmetic *item) {
    hash = MIX(MIX(MIX(MIX(hash, item->rarity), item->source), item->showcase), item->hidden);
    hash = kiln_hash_text(kiln_hash_text(hash, item->description), item->set);
    return kiln_hash_text(kiln_hash_text(hash, item->variant_of), item->film);
}

static bool parade(const KilnEngine *engine, KilnOutfit *outfit, KilnDrawList *list,
                   const Impression *other, Impression *impression) {
    const KilnDocument *document = kiln_world_scene(kiln_outfit_world(outfit, 0))->document;
    uint64_t hash = mix_listing(KILN_HASH_START, kiln_document_cosmetic(document));
    bool differs = false;
    for (KilnTicks tick = 1; tick <= IMPRESSION_FRAMES * IMPRESSION_TICKS_EACH && !differs;
         tick++) {
        KilnConduct conduct = parade_conduct(engine, tick);
        kiln_outfit_step(outfit, &conduct);
        KilnSoundList sounds = parade_listen(outfit);
        for (const KilnSound *sound = sounds.items; sound < sounds.items + sounds.count; sound++) {
            hash = kiln_hash_text(MIX(hash, sound->volume), sound->clip->id);
        }
        if (tick % IMPRESSION_TICKS_EACH == 0) {
            int frame = tick / IMPRESSION_TICKS_EACH - 1;
            kiln_draw_list_clear(list);
            parade_draw(outfit, &conduct, 0, list);
            parade_draw_extras(outfit, &conduct, list);
            hash = impression->frames[frame] =
                mix_commands(hash, list->commands, list->count, true);
            differs = other && other->frames[frame] != hash;
        }
    }
    kiln_outfit_destroy(outfit);
    return differs;
}

static KilnOutfit *open_outfit(const KilnEngine *engine, KilnBytes pack, const char *id,
                               KilnVariant variant) {
    KilnLoadout loadout = {&(KilnPackFile){pack, "own"}, &(KilnItemName){"own", id}, 1, 1};
    KilnOutfit *outfit = NULL;
    assert_int_equal(kiln_outfit_create(engine, &loadout, variant, &outfit, NULL), KILN_OK);
    return outfit;
}

bool impression_take(const KilnEngine *engine, KilnBytes pack, const KilnDocument *document,
                     Setting setting, const Impression *other, Impression *impression) {
    static KilnCommand commands[COMMANDS];
    static KilnPoint data[8 * COMMANDS];
    KilnDrawList list = {commands, .capacity = COMMANDS, .data = (uint8_t *)data,
                         .data_capacity = sizeof data};
    if (document->kind->worn) {
        return parade(engine, open_outfit(engine, pack, document->header.id, setting.variant),
                      &list, other, impression);
    }
    KilnStage *stage = open_stage(pack, document, &setting);
    KilnMatch *match = NULL;
    setting.match.drawn = true;
    assert_int_equal(brawl_game.match_start(stage, &setting.match, &match, NULL), KILN_OK);

    KilnMixer *mixer = stage->rehearsed ? NULL : mixer_for(stage->scene->document);
    uint64_t hash = mix_stage(KILN_HASH_START, stage);
    hash = stage->rehearsed ? mix_film(hash, stage->films[0]) : hash;
    int ticks_each = stage->rehearsed ? IMPRESSION_TICKS_EACH / 2 : IMPRESSION_TICKS_EACH;
    bool differs = false;
    for (int frame = 0; frame < IMPRESSION_FRAMES && !differs; frame++) {
        for (int tick = 0; tick < ticks_each; tick++) {
            play_tick(&brawl_game, match, setting.match.players);
            hash = mix_tick(hash, match, mixer);
        }
        hash = impression->frames[frame] = mix_frame(hash, match, &list, frame % 12 == 0);
        differs = other && other->frames[frame] != hash;
    }
    kiln_mixer_destroy(mixer);
    brawl_game.match_end(match);
    brawl_game.stage_close(stage);
    return differs;
}
