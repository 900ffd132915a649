// A run as JSON, and as the command that shows it again.
#include "author/member.h"
#include "author/text_buffer.h"
#include "gate/frame/frame.h"

#include <inttypes.h>
#include <string.h>

static json_t *sitting_to_json(const Sitting *sitting) {
    return sitting->pose || sitting->extreme > 0
               ? json_pack("{ss* ss* sb si}", "pose", sitting->pose, "weapon", sitting->weapon,
                           "provoked", sitting->provoked, "extreme", (int)sitting->extreme)
               : NULL;
}

json_t *gate_run_to_json(const KilnGame *game, const GateRun *run) {
    const KilnVariant *variant = &run->variant;
    const KilnMatchDesc *match = &run->match;
    return json_pack(
        "{si ss* sI sI sI ss sb sb sb ss ss ss ss* ss* ss* ss* so*}", "bots", (int)match->players,
        "mode", match->mode < game->mode_count ? game->modes[match->mode] : NULL, "seed",
        (json_int_t)match->seed, "round", (json_int_t)match->first_round, "rounds",
        (json_int_t)run->rounds, "pace", KilnPace_choices[match->rules.pace].name, "hazards",
        !match->rules.no_hazards, "formulas", !match->rules.no_formulas, "mirror", variant->mirror,
        "gore", KilnGore_choices[variant->gore].name, "tier", KilnTier_choices[variant->tier].name,
        "platform", KilnPlatform_choices[variant->platform].name, "season", variant->season,
        "language", variant->language, "arena", run->arena, "film", run->film, "sitting",
        sitting_to_json(&run->sitting));
}

static json_int_t number_at(const json_t *json, const char *key) {
    return json_integer_value(json_object_get(json, key));
}

static bool read_choice(const json_t *json, const char *key, const KilnType *type, void *value) {
    const char *name = member_text(json, key);
    for (uint32_t index = 0; name && index < type->count; index++) {
        if (strcmp(type->choices[index].name, name) == 0) {
            memcpy(value, &index, sizeof index);
            return true;
        }
    }
    return false;
}

bool gate_run_from_json(const KilnGame *game, const json_t *json, GateRun *run) {
    const json_t *sitting = json_object_get(json, "sitting");
    *run = (GateRun){
        {.season = member_text(json, "season"),
         .language = member_text(json, "language"),
         .mirror = json_is_true(json_object_get(json, "mirror"))},
        {.players = (uint32_t)number_at(json, "bots"),
         .seed = (uint64_t)number_at(json, "seed"),
         .first_round = (uint32_t)number_at(json, "round"),
         .rules = {.no_hazards = json_is_false(json_object_get(json, "hazards")),
                   .no_formulas = json_is_false(json_object_get(json, "formulas"))}},
        (uint32_t)number_at(json, "rounds"),
        member_text(json, "arena"),
        member_text(json, "film"),
        {member_text(sitting, "pose"), member_text(sitting, "weapon"),
         json_is_true(json_object_get(sitting, "provoked")),
         (uint32_t)number_at(sitting, "extreme")},
    };
    const char *mode = member_text(json, "mode");
    while (mode && run->match.mode < game->mode_count &&
           strcmp(game->modes[run->match.mode], mode) != 0) {
        run->match.mode++;
    }
    return (!mode || run->match.mode < game->mode_count) &&
           run->match.players <= KILN_MAX_PLAYERS &&
           read_choice(json, "pace", &KilnPace_type, &run->match.rules.pace) &&
           read_choice(json, "gore", &KilnGore_type, &run->variant.gore) &&
           read_choice(json, "tier", &KilnTier_type, &run->variant.tier) &&
           read_choice(json, "platform", &KilnPlatform_type, &run->variant.platform);
}

const char *gate_shell_word(KilnArena *arena, const char *word) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                                "_-./:,+@";
    if (*word && !word[strspn(word, plain)]) {
        return word;
    }
    TextBuffer buffer;
    FILE *out = text_buffer_open(&buffer);
    fputc('\'', out);
    for (; *word; word++) {
        if (*word == '\'') {
            fputs("'\\'", out);
        }
        fputc(*word, out);
    }
    fputc('\'', out);
    return text_buffer_close(&buffer, arena);
}

static void print_option(FILE *out, const char *name, bool unusual, const char *value) {
    if (unusual) {
        fprintf(out, " --%s%s%s", name, value ? " " : "", value ? value : "");
    }
}

static void print_rules(FILE *out, const KilnGame *game, const GateRun *run, bool rehearsed) {
    const KilnMatchDesc *match = &run->match;
    print_option(out, "arena", run->arena, run->arena);
    if (!rehearsed) {
        fprintf(out, " --bots %u", match->players);
    }
    fprintf(out, " --seed %" PRIu64, match->seed);
    print_option(out, "mode", match->mode > 0, match->mode > 0 ? game->modes[match->mode] : NULL);
    print_option(out, "pace", match->rules.pace != KILN_PACE_NORMAL,
                 KilnPace_choices[match->rules.pace].name);
    print_option(out, "hazards", match->rules.no_hazards, "off");
    print_option(out, "formulas", match->rules.no_formulas, "off");
    print_option(out, "mirror", run->variant.mirror, NULL);
}

static void print_look(FILE *out, KilnVariant variant) {
    const KilnVariant usual = KILN_USUAL_VARIANT;
    print_option(out, "gore", variant.gore != usual.gore, KilnGore_choices[variant.gore].name);
    print_option(out, "tier", variant.tier != usual.tier, KilnTier_choices[variant.tier].name);
    print_option(out, "platform", variant.platform != usual.platform,
                 KilnPlatform_choices[variant.platform].name);
    print_option(out, "season", variant.season, variant.season);
    print_option(out, "language", variant.language, variant.language);
}

static void print_sitting(FILE *out, const GateRun *run) {
    const Sitting *sitting = &run->sitting;
    fprintf(out, " --pose %s --weapon %s", sitting->pose,
            sitting->weapon ? sitting->weapon : KILN_UNARMED);
    print_option(out, "provoke", sitting->provoked, NULL);
    fprintf(out, " --seed %" PRIu64, run->match.seed);
}

static void print_preview(FILE *out, const KilnGame *game, const GateRun *run, bool rehearsed,
                          KilnTicks tick) {
    if (tick == GATE_WHOLE_SHEET) {
        print_option(out, "arena", run->arena, run->arena);
    } else if (run->sitting.pose) {
        print_sitting(out, run);
    } else {
        print_rules(out, game, run, rehearsed);
    }
    print_look(out, run->variant);
    if (run->sitting.extreme > 0) {
        fprintf(out, " --extreme %u", run->sitting.extreme);
    }
    if (tick != GATE_WHOLE_SHEET && !run->sitting.pose) {
        fprintf(out, " --round %u", run->match.first_round);
    }
    if (tick != GATE_WHOLE_SHEET) {
        fprintf(out, " --at %dt", tick);
    }
    fputs(" -o finding.png", out);
}

const char *run_command(KilnArena *arena, const Gate *gate, const char *operands, const char *id,
                        const json_t *note) {
    const char *command = member_text(note, "command");
    const char *arguments = member_text(note, "arguments");
    GateRun run;
    gate_run_from_json(gate->game, json_object_get(note, "run"), &run);

    TextBuffer buffer;
    FILE *out = text_buffer_open(&buffer);
    const KilnDocument *document = kiln_pack_find(gate->pack, id);
    bool rehearsed = run.film || (run.arena && !kiln_document_cosmetic(document));
    if (run.film && strcmp(command, "preview") == 0) {
        fprintf(out, "kiln preview %s --wear %s", run.film, operands);
    } else {
        fprintf(out, "kiln %s %s", command, operands);
        print_option(out, "id", kiln_pack_count(gate->pack) > 1, id);
    }
    if (strcmp(command, "play") == 0) {
        print_rules(out, gate->game, &run, rehearsed);
        fprintf(out, " --rounds %u", run.match.first_round + run.rounds);
    } else if (strcmp(command, "preview") == 0) {
        print_preview(out, gate->game, &run, rehearsed, (KilnTicks)number_at(note, "tick"));
    }
    if (arguments) {
        fprintf(out, " %s", arguments);
    }
    return text_buffer_close(&buffer, arena);
}
