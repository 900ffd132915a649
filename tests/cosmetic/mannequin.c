#include "mannequin.h"

#include "author/compile.h"

#include <math.h>

enum { COMMANDS = 4096 };

#define LIMB 0.07F

const KilnPhysique mannequin_physique = {
    {0.24F, 0.1F, 0, LIMB, LIMB, LIMB, LIMB, LIMB, LIMB, LIMB, LIMB, LIMB, LIMB},
    .hand = 0.09F,
    .shoulder = 0.1F,
    .outline = 0.04F,
    .ink = {WEARER_INK >> 16, WEARER_INK >> 8 & 0xff, WEARER_INK & 0xff, UINT8_MAX}};

// Every bone is level or upright. Its shoulders are at a height of 1.35 m.
static const KilnActor standing = {.joints = {[KILN_JOINT_HEAD] = {0, 1.64F},
                                              [KILN_JOINT_NECK] = {0, 1.4F},
                                              [KILN_JOINT_HIP] = {0, 0.9F},
                                              [KILN_JOINT_FRONT_ELBOW] = {0.3F, 1.35F},
                                              [KILN_JOINT_FRONT_HAND] = {0.6F, 1.35F},
                                              [KILN_JOINT_BACK_ELBOW] = {-0.3F, 1.35F},
                                              [KILN_JOINT_BACK_HAND] = {-0.3F, 1.05F},
                                              [KILN_JOINT_FRONT_KNEE] = {0.4F, 0.9F},
                                              [KILN_JOINT_FRONT_HEEL] = {0.4F, 0.5F},
                                              [KILN_JOINT_FRONT_TOE] = {0.52F, 0.5F},
                                              [KILN_JOINT_BACK_KNEE] = {0, 0.5F},
                                              [KILN_JOINT_BACK_HEEL] = {0, LIMB},
                                              [KILN_JOINT_BACK_TOE] = {0.12F, LIMB}},
                                   .bones = KILN_WHOLE_BODY,
                                   .facing = 1};

static Mannequin mannequin;
static KilnArena arena;
static KilnEngine *engine;

const KilnEngine *mannequin_engine(void) {
    engine = engine ? engine : brawl_engine();
    return engine;
}

const KilnNode *weapon_called(const char *id) {
    for (uint32_t i = 0;; i++) {
        const KilnNode *weapon = kiln_engine_weapon(mannequin_engine(), i);
        assert_non_null(weapon);
        if (strcmp(weapon->id, id) == 0) {
            return weapon;
        }
    }
}

static const char *document_of(const char *item) {
    return kiln_arena_print(&arena, "{'doc':'cosmetic','id':'worn','blocks':[%s]}", item);
}

KilnLoadout mannequin_loadout(Blocks items) {
    KilnPackFile *packs = KILN_NEW(&arena, KilnPackFile, KILN_MAX_WORN);
    KilnItemName *names = KILN_NEW(&arena, KilnItemName, KILN_MAX_WORN);
    uint32_t count = 0;
    for (; items[count]; count++) {
        names[count] = (KilnItemName){kiln_arena_print(&arena, "%064u", count), "worn"};
        packs[count] = (KilnPackFile){
            compile_text(mannequin_engine(), document_of(items[count]), &arena), names[count].pack};
    }
    return (KilnLoadout){packs, names, count, count};
}

Mannequin *mannequin_wear_for(Blocks items, KilnVariant variant) {
    KilnLoadout loadout = mannequin_loadout(items);
    kiln_outfit_destroy(mannequin.outfit);
    mannequin = (Mannequin){.conduct = {standing, .health = 100}, .list = mannequin.list};
    assert_true(mannequin.list.commands || kiln_draw_list_init(&mannequin.list, &arena, COMMANDS));
    assert_int_equal(kiln_outfit_create(engine, &loadout, variant, &mannequin.outfit, NULL),
                     KILN_OK);
    return &mannequin;
}

Mannequin *mannequin_wear_on(Blocks items, KilnTier tier) {
    return mannequin_wear_for(items, (KilnVariant){KILN_GORE_MEDIUM, tier});
}

Mannequin *mannequin_wear(Blocks items) {
    return mannequin_wear_on(items, KILN_TIER_HIGH);
}

int mannequin_close(void **state) {
    (void)state;
    kiln_outfit_destroy(mannequin.outfit);
    kiln_engine_destroy(engine);
    kiln_arena_release(&arena);
    mannequin = (Mannequin){0};
    arena = (KilnArena){0};
    engine = NULL;
    return 0;
}

const char *mannequin_problems(const char *item) {
    Source source = source_of_text(document_of(item), &arena);
    Diagnostics diagnostics = {.arena = &arena};
    compile_sources(&(CompileDesc){mannequin_engine(), &source, 1}, &diagnostics);
    const char *codes = "";
    for (size_t i = 0; i < diagnostics.count; i++) {
        codes = kiln_arena_print(&arena, "%s%s%s", codes, i ? " " : "", diagnostics.items[i].code);
    }
    return codes;
}

void mannequin_run(int ticks, float stride) {
    for (int tick = 0; tick < ticks; tick++) {
        for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
            mannequin.conduct.actor.joints[joint].x += stride;
        }
        kiln_outfit_step(mannequin.outfit, &mannequin.conduct);
    }
}

void mannequin_wait(int ticks) {
    mannequin_run(ticks, 0);
}

void mannequin_do(KilnDeed deed) {
    mannequin.conduct.deeds = KILN_KIND(deed);
    mannequin_wait(1);
    mannequin.conduct.deeds = 0;
}

void mannequin_turn(void) {
    KilnActor *actor = &mannequin.conduct.actor;
    actor->facing = -actor->facing;
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        actor->joints[joint].x = -actor->joints[joint].x;
    }
}

int mannequin_signal(uint32_t item, const char *name) {
    const KilnWorld *world = kiln_outfit_world(mannequin.outfit, item);
    uint32_t slot = kiln_document_slot(kiln_world_scene(world)->document, name);
    assert_int_not_equal(slot, 0);
    return kiln_world_signals(world)[slot];
}

KilnWearing mannequin_wearing(void) {
    return (KilnWearing){mannequin.conduct.actor, mannequin.conduct.occasion,
                         kiln_rgb(WEARER_COLOR),  &mannequin_physique,
                         mannequin.lag,           mannequin.no_flashes};
}

Marks mannequin_draw_at(int depth) {
    KilnWearing wearing = mannequin_wearing();
    kiln_draw_list_clear(&mannequin.list);
    for (int each = KILN_DEPTH_WAKE; each <= KILN_DEPTH_WEAPON; each++) {
        if (depth == each || depth == EVERY_DEPTH) {
            kiln_outfit_draw(mannequin.outfit, &wearing, (KilnDepth)each, &mannequin.list);
        }
    }
    assert_int_equal(mannequin.list.dropped + mannequin.list.open_groups, 0);
    return marks_in(&mannequin.list, NULL);
}

Marks mannequin_draw(void) {
    return mannequin_draw_at(EVERY_DEPTH);
}

Marks mannequin_draw_weapon(void) {
    KilnWearing wearing = mannequin_wearing();
    kiln_draw_list_clear(&mannequin.list);
    kiln_outfit_draw_weapon(mannequin.outfit, &wearing, &mannequin.list);
    return marks_in(&mannequin.list, NULL);
}

KilnGlaze mannequin_glaze(void) {
    for (uint32_t i = 0; i < mannequin.list.count; i++) {
        const KilnCommand *command = &mannequin.list.commands[i];
        if (command->kind == KILN_DRAW_BEGIN_GROUP && command->group->glaze) {
            return *command->group->glaze;
        }
    }
    return (KilnGlaze){0};
}

int count_of(Marks marks, KilnCommandKind kind) {
    int count = 0;
    for (int i = 0; i < marks.count; i++) {
        count += marks.items[i].command->kind == kind;
    }
    return count;
}

int count_colored(Marks marks, uint32_t rgb) {
    int count = 0;
    for (int i = 0; i < marks.count; i++) {
        count += rgb_of(marks.items[i].command->paint.color) == rgb;
    }
    return count;
}

KilnRect bounds_of(Marks marks) {
    assert_true(marks.count > 0);
    KilnRect all = marks.items[0].bounds;
    for (int i = 1; i < marks.count; i++) {
        KilnRect next = marks.items[i].bounds;
        all = (KilnRect){{fminf(all.min.x, next.min.x), fminf(all.min.y, next.min.y)},
                         {fmaxf(all.max.x, next.max.x), fmaxf(all.max.y, next.max.y)}};
    }
    return all;
}

uint64_t digest_of(Marks marks) {
    uint64_t hash = KILN_HASH_START;
    for (const Mark *mark = marks.items; mark < marks.items + marks.count; mark++) {
        hash = kiln_hash_number(hash, mark->command->kind);
        hash = kiln_hash_bytes(hash, &mark->bounds, sizeof mark->bounds);
        hash = kiln_hash_bytes(hash, &mark->color, sizeof mark->color);
    }
    return hash;
}

const KilnCosmetic *mannequin_first_item(const Mannequin *wearer) {
    return kiln_document_cosmetic(kiln_world_scene(kiln_outfit_world(wearer->outfit, 0))->document);
}

KilnSoundList mannequin_listen(const Mannequin *wearer) {
    KilnSoundList sounds = {0};
    kiln_outfit_listen(wearer->outfit, &(KilnView){{1280, 720}, .scale = 50}, KILN_GAME_SOURCE,
                       &sounds);
    return sounds;
}
