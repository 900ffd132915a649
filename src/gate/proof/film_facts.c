// Lists what each side's film comes to and where its bodies and cameras are, and compares the
// lists.
#include "gate/proof/film.h"

#include <string.h>

enum { MOST_FACTS = 2048 };

// Such as "cuts", "head" and "velocity.x". A list's length comes before its items.
typedef struct Fact {
    const char *thing, *part, *field;
    double number;
    const char *text; // In place of the number.
    const KilnNode *node;
} Fact;

typedef struct Facts {
    Fact items[MOST_FACTS];
    uint32_t count;
    Fact topic; // The thing, the part and the node of those that are being added.
} Facts;

static void about(Facts *facts, const char *thing, const char *part, const KilnNode *node) {
    facts->topic = (Fact){thing, part, .node = node};
}

static void add(Facts *facts, const char *field, double number) {
    Fact *fact = &facts->items[facts->count++];
    *fact = facts->topic;
    fact->field = field;
    fact->number = number;
}

static void add_text(Facts *facts, const char *field, const char *text) {
    add(facts, field, 0);
    facts->items[facts->count - 1].text = text ? text : "none";
}

static void add_node(Facts *facts, const char *field, const KilnNode *node) {
    add_text(facts, field, node ? node->id : NULL);
}

static void add_color(Facts *facts, const char *field, KilnColor color) {
    add(facts, field, ((color.r * 256.0 + color.g) * 256 + color.b) * 256 + color.a);
}

static bool facts_match(const Fact *first, const Fact *second) {
    return first->text && second->text ? strcmp(first->text, second->text) == 0
                                       : first->number == second->number;
}

// The index of the first that differs, or the count.
static uint32_t first_difference(const Facts *first, const Facts *second) {
    uint32_t index = 0;
    while (index < first->count && facts_match(&first->items[index], &second->items[index])) {
        index++;
    }
    return index;
}

static bool report(Duet *duet, const char *aspect, uint32_t index, const KilnNode *node) {
    const Fact *own = &duet->facts[DOCUMENT].items[index];
    Mismatch mismatch = {aspect,
                         kiln_arena_print(duet->arena, "%s%s%s.%s", own->thing,
                                          own->part ? "." : "", own->part ? own->part : "",
                                          own->field),
                         .node = own_node(duet, node)};
    for (int side = 0; side < SIDES; side++) {
        const Fact *fact = &duet->facts[side].items[index];
        mismatch.values[side] = fact->text ? kiln_arena_print(duet->arena, "%s", fact->text)
                                           : kiln_arena_print(duet->arena, "%.9g", fact->number);
    }
    return duet_differ(duet, mismatch);
}

// The use of a block, unless the film has none or several.
static const KilnNode *sole(const KilnFilm *film, const char *block) {
    const KilnDocument *document = film->document;
    const KilnNode *found = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < document->node_count; i++) {
        if (strcmp(document->nodes[i].block->name, block) == 0) {
            found = &document->nodes[i];
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

// Cuts are planned in the order of their blocks.
static const KilnNode *cutter(const KilnFilm *film, uint32_t cut) {
    const KilnDocument *document = film->document;
    for (const KilnNode *node = document->nodes; node < document->nodes + document->node_count;
         node++) {
        bool cuts = node->block->film && node->block->film->plan && node->block->implies &&
                    node->block->implies(node->params) & KILN_KIND(KILN_CONTENT_CUTS);
        if (cuts && cut-- == 0) {
            return node;
        }
    }
    return NULL;
}

static void list_timing(Facts *facts, const KilnFilm *film, KilnArena *arena) {
    const KilnNode *take = sole(film, "film.take");
    about(facts, "take", NULL, take);
    add(facts, "length", film->take.length);
    add(facts, "cues", film->cue_count);
    for (const KilnFilmCue *cue = film->cues; cue < film->cues + film->cue_count; cue++) {
        about(facts, "cues", cue->name, take);
        add_text(facts, "kind", KilnCueKind_choices[cue->kind].name);
        add(facts, "at", kiln_float(cue->moment.take));
        add(facts, "fired", kiln_float(cue->fired.take));
        add_text(facts, "target", KilnRole_choices[cue->target].name);
        add_node(facts, "sound", cue->sound);
        about(facts, "cues", cue->name, sole(film, "film.trackedit"));
        add_text(facts, "wound",
                 cue->wound.given ? KilnJoint_choices[cue->wound.value].name : NULL);
        add(facts, "volume", cue->volume);
        add(facts, "removed", cue->removed);
    }
    about(facts, "clock", NULL, sole(film, "clock"));
    add(facts, "length", film->length);
    for (KilnTicks tick = 0; tick <= film->length; tick++) {
        add(facts, kiln_arena_print(arena, "%d", (int)tick), (double)film->clock[tick] / KILN_ONE);
    }
}

static void list_casting(Facts *facts, const KilnFilm *film, const KilnEngine *engine) {
    about(facts, "casting", NULL, sole(film, "film.cast"));
    add_text(facts, "slot", KilnFilmSlot_choices[film->casting.slot].name);
    add(facts, "odds", film->casting.odds);
    uint32_t weapons = kiln_film_weapon_count(film, engine);
    add(facts, "weapons", weapons);
    for (uint32_t turn = 0; turn < weapons; turn++) {
        add_node(facts, "weapon", kiln_film_weapon(film, engine, turn));
    }
}

static void list_fitting(Facts *facts, const KilnFilm *film) {
    const KilnFitting *fitting = &film->fitting;
    about(facts, "fitting", NULL, sole(film, "film.fit"));
    add(facts, "gap.least", kiln_float(fitting->gap.x));
    add(facts, "gap.most", kiln_float(fitting->gap.y));
    add(facts, "shift", kiln_float(fitting->shift));
    add(facts, "room", kiln_float(fitting->room));
    add(facts, "headroom", kiln_float(fitting->headroom));
    add_text(facts, "needs", KilnSurface_choices[fitting->needs].name);
    add_text(facts, "near", fitting->tag);
    add(facts, "within", kiln_float(fitting->within));
    add(facts, "melt", fitting->melt);
    add(facts, "stay", fitting->stay);
    add(facts, "anywhere", fitting->anywhere);

    about(facts, "handoff", NULL, sole(film, "film.handoff"));
    add_text(facts, "victim", KilnRemains_choices[film->handoff.victim].name);
    add(facts, "disarm", film->handoff.disarms);
    add(facts, "gloat", film->handoff.gloat);
}

static void list_gore(Facts *facts, const KilnFilm *film) {
    about(facts, "gore", NULL, sole(film, "film.blood"));
    add_color(facts, "blood", film->blood);
    about(facts, "gore", NULL, NULL);
    add(facts, "cuts", film->cut_count);
    for (uint32_t i = 0; i < film->cut_count; i++) {
        const KilnCut *cut = &film->cuts[i];
        about(facts, "cuts", KilnJoint_choices[cut->joint].name, cutter(film, i));
        add_text(facts, "joint", KilnJoint_choices[cut->joint].name);
        add(facts, "time", cut->moment.screen);
        add(facts, "velocity.x", cut->velocity.x);
        add(facts, "velocity.y", cut->velocity.y);
        add(facts, "spin", cut->spin);
        add_text(facts, "piece", KilnPieceEnd_choices[cut->end].name);
        add_color(facts, "tint", cut->tint);
        add(facts, "sealed", cut->sealed);
        add_color(facts, "seal", cut->cap);
        add(facts, "opens", cut->sealed ? cut->opens.screen : 0);
    }
}

bool plans_differ(Duet *duet) {
    duet->facts = KILN_NEW(duet->arena, Facts, SIDES + 1); // One is spare, for `find_director`.
    for (int side = 0; side < SIDES; side++) {
        const KilnFilm *film = duet->sides[side].film;
        Facts *facts = &duet->facts[side];
        list_timing(facts, film, duet->arena);
        list_casting(facts, film, duet->sides[side].scene->engine);
        list_fitting(facts, film);
        list_gore(facts, film);
    }
    const Facts *own = &duet->facts[DOCUMENT];
    uint32_t index = first_difference(own, &duet->facts[BUILTIN]);
    return index < own->count && report(duet, "plan", index, own->items[index].node);
}

static void list_actor(Facts *facts, const char *name, const KilnActor *actor,
                       const KilnNode *node) {
    about(facts, name, NULL, node);
    add(facts, "bones", actor->bones);
    add(facts, "facing", actor->facing);
    add_text(facts, "face", KilnFace_choices[actor->face].name);
    add(facts, "hidden", actor->hidden);
    add_node(facts, "weapon", actor->weapon);
    add(facts, "flash", actor->flash);
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        about(facts, name, KilnJoint_choices[joint].name, node);
        add(facts, "x", actor->joints[joint].x);
        add(facts, "y", actor->joints[joint].y);
    }
    about(facts, name, NULL, node);
    add(facts, "aim", actor->aim);
}

// These are all that an `act` hook can change, and there are always as many.
static void list_cast(Facts *facts, const KilnInstant *now) {
    facts->count = 0;
    for (int role = 0; role < KILN_ROLE_COUNT; role++) {
        list_actor(facts, KilnRole_choices[role].name, &now->actors[role], NULL);
    }
    about(facts, "order", NULL, NULL);
    add_text(facts, "front", KilnRole_choices[now->front].name);
    add(facts, "head", now->head_over);
    add(facts, "panels", now->panels_over);
}

static void list_lens(Facts *facts, KilnLens lens) {
    add(facts, "centre.x", lens.centre.x);
    add(facts, "centre.y", lens.centre.y);
    add(facts, "width", lens.width);
    add(facts, "roll", lens.roll);
}

static void list_cameras(Facts *facts, KilnFraming framing, const KilnNode *camera) {
    about(facts, "camera", NULL, camera);
    list_lens(facts, framing.lens);
    add(facts, "shake.x", framing.shake.x);
    add(facts, "shake.y", framing.shake.y);
    add(facts, "bars", framing.bars);
    add(facts, "panels", framing.panel_count);
    add(facts, "gutter", framing.panel_count > 0 ? framing.gutter : 0);
    about(facts, "camera", "panel", camera);
    for (const KilnPanel *panel = framing.panels; panel < framing.panels + framing.panel_count;
         panel++) {
        list_lens(facts, panel->lens);
        add(facts, "left", panel->rect.min.x);
        add(facts, "bottom", panel->rect.min.y);
        add(facts, "delay", panel->delay);
    }
}

// The last block whose `act` changes one of the cast's facts at a time.
static const KilnNode *find_director(Facts *spare, const KilnInstant *now, float screen,
                                     uint32_t index) {
    const KilnDocument *document = now->film->document;
    KilnInstant bare = *now;
    bare.acting = true;
    KilnInstant then = kiln_instant_at(&bare, screen);
    const KilnNode *found = NULL;
    for (const KilnNode *node = document->nodes; node < document->nodes + document->node_count;
         node++) {
        if (node->block->film && node->block->film->act) {
            list_cast(spare, &then);
            Fact before = spare->items[index];
            node->block->film->act(&then, node->params);
            list_cast(spare, &then);
            found = facts_match(&before, &spare->items[index]) ? found : node;
        }
    }
    return found;
}

// A block that is a moment early or late is not acting now, but was or will be.
static const KilnNode *blame_cast(Facts *spare, const KilnInstant *now, uint32_t index) {
    const float times[] = {(float)blame_horizon(now), now->screen, now->screen - 1};
    const KilnNode *found = NULL;
    for (size_t i = 0; i < KILN_COUNT(times) && !found; i++) {
        found = find_director(spare, now, times[i], index);
    }
    return found ? found : sole(now->film, "film.take");
}

bool instants_differ(Duet *duet) {
    uint32_t of_cast = 0;
    for (int side = 0; side < SIDES; side++) {
        const KilnInstant *now = instant_of(duet, side);
        const KilnFilm *film = now->film;
        Facts *facts = &duet->facts[side];
        list_cast(facts, now);
        of_cast = facts->count;
        for (uint32_t i = 0; i < film->cut_count; i++) {
            if (kiln_instant_reached(now, film->cuts[i].moment)) {
                KilnActor piece = kiln_instant_piece(now, &film->cuts[i]);
                list_actor(facts, "piece", &piece, cutter(film, i));
            }
        }
        if (now->screen < (float)film->length) {
            list_cameras(facts, kiln_screening_framing(duet->sides[side].seen.screening),
                         sole(film, "camera"));
        }
    }
    const Facts *own = &duet->facts[DOCUMENT];
    uint32_t index = first_difference(own, &duet->facts[BUILTIN]);
    if (index == own->count) {
        return false;
    }
    return report(duet, "state", index,
                  index < of_cast
                      ? blame_cast(&duet->facts[SIDES], instant_of(duet, DOCUMENT), index)
                      : own->items[index].node);
}
