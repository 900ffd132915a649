// Reads what an author meant a thing to be from its name, its class and its properties.
#ifndef KILN_IMPORT_MARKS_H
#define KILN_IMPORT_MARKS_H

#include "kiln/core.h"

// What a word can suggest. marks.c lists the words.
enum {
    SENSE_COLLISION = 1 << 0, // Made to be collided with, not to be seen.
    SENSE_TERRAIN = 1 << 1,   // Looks solid, and may be only art.
    SENSE_PLATFORM = 1 << 2,  // One-way as a class or a property, mere terrain as a name.
    SENSE_ONE_WAY = 1 << 3,
    SENSE_LADDER = 1 << 4,
    SENSE_LIFT = 1 << 5,
    SENSE_DYNAMIC = 1 << 6,
    SENSE_CRATE = 1 << 7,
    SENSE_BOX = 1 << 8, // A crate among dynamic things, but only a shape elsewhere.
    SENSE_PICKUP = 1 << 9,
    SENSE_PLAYER = 1 << 10,
    SENSE_SPAWN = 1 << 11,
    SENSE_ACTOR = 1 << 12,
    SENSE_HAZARD = 1 << 13,
    SENSE_SCENERY = 1 << 14,
    SENSE_PASSABLE = 1 << 15,
    SENSE_FILLER = 1 << 16,

    SENSES_OF_GROUND = SENSE_COLLISION | SENSE_TERRAIN | SENSE_PLATFORM | SENSE_ONE_WAY,
};
typedef uint32_t Senses;

// The senses of the words in a name such as "mainPlayer", "one_way" or "Moving Platforms 2".
Senses senses_in(const char *name);

// The senses of its last word, which says what a thing is: a "WallTorch" is no wall.
Senses senses_at_end(const char *name);

// Whether one of its words, in the singular, is in a list of lower-case words between spaces.
bool name_has_word(const char *name, const char *list);

typedef struct Marks {
    Senses name, type;
    Senses kind;             // From the value of a property such as type=ladder.
    Senses affirmed, denied; // By properties such as solid=true and one_way=false.
} Marks;

// A later property overrides an earlier one that speaks of the same thing.
void marks_add_property(Marks *marks, const char *name, const char *value);

// The marks of a thing that inherits whatever it does not say itself.
Marks marks_inherit(Marks own, Marks inherited);

typedef enum Role {
    ROLE_NONE,
    ROLE_SOLID,
    ROLE_LADDER,
    ROLE_CRATE,
    ROLE_LIFT,
    ROLE_PICKUP,
    ROLE_START,
    ROLE_SCENERY,  // Named as art.
    ROLE_PASSABLE, // Said not to be solid.
    ROLE_FOREIGN,  // An enemy, trigger or hazard, whose behaviour is in another game's code.
} Role;

Role marks_role(Marks marks);

// Why a level does not hold things of this role, or NULL.
const char *role_left_out(Role role);

// Every sense that is present and not denied.
Senses marks_senses(Marks marks);

bool marks_one_way(Marks marks);

#endif
