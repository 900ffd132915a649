// Decides what one cell or object becomes. Its own marks speak first, and then its layer's plan.
#include "import/tiled/plan.h"

#include <math.h>

Marks tiled_thing_marks(TiledThing thing) {
    Marks own = thing.object ? thing.object->marks : (Marks){0};
    return thing.tile ? marks_inherit(own, thing.tile->marks) : own;
}

static Verdict left_out(const char *why) {
    return (Verdict){ROLE_NONE, why};
}

static Verdict verdict_for(Role role) {
    const char *why = role_left_out(role);
    return why ? left_out(why) : (Verdict){role};
}

static bool has_boundary(const TiledObject *object) {
    const TiledTravel *travel = &object->travel;
    return !isnan(travel->left) || !isnan(travel->right) || !isnan(travel->bottom) ||
           !isnan(travel->top);
}

// The least solidity of a layer at which the thing is solid.
static Solidity solidity_needed(TiledThing thing, Marks marks, Role role) {
    if (role == ROLE_SOLID) {
        bool stated =
            (marks.affirmed & SENSES_OF_GROUND) || (marks_senses(marks) & SENSE_COLLISION);
        return stated ? SOLID_STATED : SOLID_NAMED;
    }
    return thing.tile && thing.tile->shape_count > 0 ? SOLID_SHAPED : SOLID_EVERYTHING;
}

// A tile's properties hold wherever it is painted, so a layer that says it is not solid overrules
// them. Only an object's own property overrules the layer.
static bool is_overruled(const LayerPlan *plan, TiledThing thing) {
    return plan->role == ROLE_PASSABLE &&
           !(thing.object && (thing.object->marks.affirmed & SENSES_OF_GROUND));
}

// A layer of dynamic things mixes crates, coins and ornaments, and only their images tell which.
static Verdict judge_dynamic(TiledThing thing, Marks marks) {
    Senses image = thing.tile ? thing.tile->image_senses : 0;
    if (image & SENSE_PICKUP) {
        return (Verdict){ROLE_PICKUP};
    }
    bool has_image = thing.tile && *thing.tile->image;
    bool is_named = (image | marks_senses(marks) | marks_senses(thing.layer->marks)) &
                    (SENSE_CRATE | SENSE_BOX);
    return is_named || !has_image ? (Verdict){ROLE_CRATE}
                                  : left_out("dynamic, but neither a crate nor a pickup");
}

// An image's name is weak evidence, and counts only when there is no other.
static Verdict judge_by_image(const LayerPlan *plan, TiledThing thing) {
    Role role = thing.tile ? marks_role((Marks){.name = thing.tile->image_senses}) : ROLE_NONE;
    if (role == ROLE_LADDER || role == ROLE_PICKUP || role == ROLE_START) {
        return (Verdict){role};
    }
    return left_out(plan->left_out);
}

// For a thing that is ground, or does not say what it is.
static Verdict judge_by_layer(const LayerPlan *plan, TiledThing thing, Marks marks, Role role) {
    bool may_move = plan->role == ROLE_NONE || plan->role == ROLE_SOLID;
    if (plan->role == ROLE_LIFT || (may_move && thing.object && has_boundary(thing.object))) {
        return (Verdict){ROLE_LIFT};
    }
    if (plan->role == ROLE_CRATE && !(marks.denied & SENSE_DYNAMIC)) {
        return judge_dynamic(thing, marks);
    }
    if (plan->solidity >= solidity_needed(thing, marks, role) && !is_overruled(plan, thing)) {
        return (Verdict){ROLE_SOLID};
    }
    if (plan->role == ROLE_SOLID || plan->role == ROLE_CRATE) {
        return left_out(plan->left_out);
    }
    return plan->role == ROLE_NONE ? judge_by_image(plan, thing) : verdict_for(plan->role);
}

Verdict tiled_judge(const LayerPlan *plan, TiledThing thing) {
    if (thing.object && thing.object->shape == TILED_TEXT) {
        return left_out("text");
    }
    Marks marks = tiled_thing_marks(thing);
    Role role = marks_role(marks);
    if (role == ROLE_NONE || role == ROLE_SOLID || (role == ROLE_SCENERY && plan->for_collision)) {
        return judge_by_layer(plan, thing, marks, role);
    }
    return verdict_for(role);
}
