// kiln play, for a cosmetic: the same rounds bare and dressed, and what it costs to draw.
#include "gate/lint/lint.h"
#include "studio/play/play.h"
#include "studio/wear/airing.h"
#include "studio/wear/attire.h"

#include <inttypes.h>

static bool refuse_options(Call *call) {
    static const char *const of_maps[] = {"heatmap", "record", "round"};
    for (size_t i = 0; i < KILN_COUNT(of_maps); i++) {
        if (call_given(call, of_maps[i])) {
            return call_fail(call, "usage",
                             "To see one worn in a match, use `kiln preview --video`.",
                             "--%s does nothing for a cosmetic", of_maps[i]);
        }
    }
    return true;
}

static bool report_tiers(Call *call, const Content *content) {
    json_t *tiers = json_object();
    call_set(call, "shapes", tiers);
    for (KilnTier tier = KILN_TIER_LOW; tier <= KILN_TIER_HIGH; tier++) {
        KilnVariant variant = content->variant;
        variant.tier = tier;
        KilnOutfitMeter meter;
        KilnError error;
        if (lint_weigh_loadout(call->engine, &content->worn, variant, &meter, &error) != KILN_OK) {
            return refuse_pack(call, content->file, &error);
        }
        json_object_set_new(tiers, KilnTier_choices[tier].name,
                            json_pack("{si si si}", "wanted", (int)meter.wanted, "kept",
                                      (int)meter.shapes, "budget", (int)meter.budget));
        fprintf(call->text, "On the %s tier a wearer takes up to %u of their %u shapes%s.\n",
                KilnTier_choices[tier].name, meter.shapes, meter.budget,
                meter.shapes < meter.wanted
                    ? kiln_arena_print(call->arena, ", and %u more are left out",
                                       meter.wanted - meter.shapes)
                    : "");
    }
    return true;
}

void play_cosmetic(Call *call, Content *content, PlayPlan plan) {
    PlayReport bare = {0};
    KilnError error;
    if (!refuse_options(call) || !attire_choose(call, content) ||
        !content_plan_match(call, content, false, &plan.match) ||
        !content_open_stage(call, content)) {
        return;
    }
    if (play_rounds(call->game, content->stage, plan, &bare, &error) != KILN_OK) {
        call_fail(call, "game-failed", NULL, "%s", error.message);
        return;
    }
    uint64_t hash = 0;
    uint32_t drawn = 0;
    KilnMatchDesc desc = plan.match;
    desc.drawn = true;
    for (desc.first_round = 0; desc.first_round < plan.rounds; desc.first_round++) {
        Airing airing;
        if (!airing_play(call, content, &desc, INT32_MAX, &airing)) {
            return;
        }
        hash += kiln_hash_number(airing.hash, desc.first_round);
        drawn = airing.drawn > drawn ? airing.drawn : drawn;
    }
    call_set(call, "arena", json_text(call->arena, content->arena.name));
    call_set(call, "rounds", json_integer(plan.rounds));
    call_set(call, "ticks", json_integer((json_int_t)bare.ticks));
    call_set(call, "hash", json_sprintf("%016" PRIx64, hash));
    call_set(call, "bareHash", json_sprintf("%016" PRIx64, bare.hash));
    call_set(call, "drawn", json_integer(drawn));
    fprintf(call->text,
            "%u bots wore it for %u round%s in %s.\nHash: %016" PRIx64 ", which is %s bare match.\n"
            "Together they added up to %u figures to a frame.\n",
            desc.players, plan.rounds, plan.rounds == 1 ? "" : "s", content->arena.name, hash,
            hash == bare.hash ? "that of a" : "not that of a", drawn);
    if (report_tiers(call, content) && hash != bare.hash) {
        airing_refuse(call, content);
    }
}
