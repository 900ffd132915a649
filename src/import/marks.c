// The words that level authors use, and how they rank when they disagree.
#include "import/marks.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

// What a name says past this many bytes is not read.
enum { LONGEST_NAME = 96 };

// In lower case and the singular. Two words that belong together are written as one.
static const struct {
    Senses sense;
    const char *words;
} vocabulary[] = {
    {SENSE_COLLISION, "collision collider collide collidable colliding solid physics blocking "
                      "blocked impassable obstacle"},
    {SENSE_TERRAIN, "ground terrain wall floor ceiling slope ramp"},
    {SENSE_PLATFORM, "platform ledge"},
    {SENSE_ONE_WAY, "oneway onewayplatform jumpthrough jumpthru dropthrough passthrough semisolid"},
    {SENSE_LADDER, "ladder climbable"},
    {SENSE_LIFT, "lift elevator movingplatform"},
    {SENSE_DYNAMIC, "dynamic pushable movable"},
    {SENSE_CRATE, "crate barrel"},
    {SENSE_BOX, "box boxes block"},
    {SENSE_PICKUP, "coin gem diamond key star heart fruit treasure item pickup powerup collectible "
                   "collectable chest weapon gun sword"},
    {SENSE_PLAYER, "player hero"},
    {SENSE_SPAWN, "spawn spawnpoint start"},
    {SENSE_PLAYER | SENSE_SPAWN, "playerstart playerspawn"},
    {SENSE_ACTOR, "enemy enemies monster mob npc boss trigger sensor camera patrol checkpoint"},
    {SENSE_HAZARD, "hazard spike lava water acid kill death"},
    {SENSE_SCENERY, "background foreground backdrop bg fg parallax decor deco decoration scenery "
                    "art sky shadow shading"},
    {SENSE_PASSABLE, "passable nocollision nocollide nonsolid notsolid"},
    {SENSE_FILLER, "point position pos marker layer object entity level team red blue left right"},
};

// A name's letters in lower case, with nothing between the words.
typedef struct Words {
    char letters[LONGEST_NAME + 1];
    size_t starts[LONGEST_NAME + 1]; // Of each word, and then the end of the last.
    size_t count;
} Words;

// A word starts after anything that is not a letter, and at the capital in "mainPlayer" or
// "NPCSpawn".
static Words split_words(const char *name) {
    const unsigned char *text = (const unsigned char *)name;
    Words words = {0};
    size_t length = 0;
    for (size_t i = 0; i < LONGEST_NAME && text[i]; i++) {
        if (!isalpha(text[i])) {
            continue;
        }
        bool after_letter = i > 0 && isalpha(text[i - 1]);
        if (!after_letter || (isupper(text[i]) && (islower(text[i - 1]) || islower(text[i + 1])))) {
            words.starts[words.count++] = length;
        }
        words.letters[length++] = (char)tolower(text[i]);
    }
    words.starts[words.count] = length;
    return words;
}

static Senses look_up(const char *word) {
    for (size_t i = 0; i < KILN_COUNT(vocabulary); i++) {
        if (strstr(vocabulary[i].words, word) && kiln_words_contain(vocabulary[i].words, word)) {
            return vocabulary[i].sense;
        }
    }
    return 0;
}

// Of the words from `first` up to `end`, read as one.
static Senses sense_of_phrase(const Words *words, size_t first, size_t end) {
    char phrase[LONGEST_NAME + 1] = {0};
    size_t length = words->starts[end] - words->starts[first];
    if (length <= 1) {
        return SENSE_FILLER;
    }
    memcpy(phrase, words->letters + words->starts[first], length);
    Senses sense = look_up(phrase);
    if (!sense && phrase[length - 1] == 's') {
        phrase[length - 1] = 0;
        sense = look_up(phrase);
    }
    return sense;
}

Senses senses_in(const char *name) {
    Words words = split_words(name);
    Senses senses = 0;
    bool all_known = true;
    for (size_t i = 0; i < words.count; i++) {
        Senses sense = i + 1 < words.count ? sense_of_phrase(&words, i, i + 2) : 0;
        if (sense) {
            i++;
        } else {
            sense = sense_of_phrase(&words, i, i + 1);
        }
        senses |= sense;
        all_known &= sense != 0;
    }

    // "Spawn point 2" is a player's, but "slime spawn" is not.
    if (!all_known && !(senses & SENSE_PLAYER)) {
        senses &= ~(Senses)SENSE_SPAWN;
    }
    return senses & ~(Senses)SENSE_FILLER;
}

Senses senses_at_end(const char *name) {
    Words words = split_words(name);
    for (size_t end = words.count; end > 0; end--) {
        Senses sense = end > 1 ? sense_of_phrase(&words, end - 2, end) : 0;
        sense = sense ? sense : sense_of_phrase(&words, end - 1, end);
        if (sense != SENSE_FILLER) {
            return sense;
        }
    }
    return 0;
}

bool name_has_word(const char *name, const char *list) {
    Words words = split_words(name);
    for (size_t i = 0; i < words.count; i++) {
        char word[LONGEST_NAME + 1] = {0};
        size_t length = words.starts[i + 1] - words.starts[i];
        memcpy(word, words.letters + words.starts[i], length);
        if (kiln_words_contain(list, word)) {
            return true;
        }
        if (word[length - 1] == 's') {
            word[length - 1] = 0;
            if (kiln_words_contain(list, word)) {
                return true;
            }
        }
    }
    return false;
}

static void affirm(Marks *marks, Senses senses) {
    marks->affirmed |= senses;
    marks->denied &= ~senses;
}

static void deny(Marks *marks, Senses senses) {
    marks->denied |= senses;
    marks->affirmed &= ~senses;
}

// The whole name must have the sense, as "isSolid" has and "wall_jump" has not.
static Senses sense_of_property(const Words *name) {
    static const char *const verbs[] = {"is", "has", "can"};
    size_t first = 0;
    for (size_t i = 0; i < KILN_COUNT(verbs) && name->count > 1; i++) {
        first |= name->starts[1] == strlen(verbs[i]) && kiln_text_after(name->letters, verbs[i]);
    }
    return sense_of_phrase(name, first, name->count) & ~(Senses)SENSE_FILLER;
}

void marks_add_property(Marks *marks, const char *name, const char *value) {
    Words key = split_words(name);
    Words answer = split_words(value);
    Senses sense = sense_of_property(&key);
    bool names_a_kind =
        sense == SENSE_COLLISION ||
        kiln_words_contain("type class kind body bodytype collisiontype", key.letters);

    if (kiln_words_contain("true yes", answer.letters) || strcmp(value, "1") == 0) {
        affirm(marks, sense == SENSE_TERRAIN ? SENSE_COLLISION : sense);
    } else if (kiln_words_contain("false no none", answer.letters) || strcmp(value, "0") == 0) {
        deny(marks, sense);
    } else if (names_a_kind && kiln_words_contain("static kinematic", answer.letters)) {
        affirm(marks, SENSE_COLLISION);
        deny(marks, SENSE_DYNAMIC);
    } else if (names_a_kind && strcmp(answer.letters, "dynamic") == 0) {
        affirm(marks, SENSE_DYNAMIC);
    } else if (names_a_kind) {
        marks->kind = senses_in(value);
    }
}

Marks marks_inherit(Marks own, Marks inherited) {
    return (Marks){
        .name = own.name ? own.name : inherited.name,
        .type = own.type ? own.type : inherited.type,
        .kind = own.kind ? own.kind : inherited.kind,
        .affirmed = own.affirmed | (inherited.affirmed & ~own.denied),
        .denied = own.denied | (inherited.denied & ~own.affirmed),
    };
}

Senses marks_senses(Marks marks) {
    return (marks.name | marks.type | marks.kind | marks.affirmed) & ~marks.denied;
}

// What a thing is outranks how it collides: a hero with a dynamic body is no crate, and a coin
// with a static one is no wall. But a "start platform" is only a platform.
static Role role_in_play(Marks marks) {
    Senses senses = marks_senses(marks);
    Senses words = marks.name | marks.type | marks.kind;
    if (senses & SENSE_ACTOR) {
        return ROLE_FOREIGN;
    }
    if (senses & SENSE_LADDER) {
        return ROLE_LADDER;
    }
    if (senses & SENSE_LIFT) {
        return ROLE_LIFT;
    }
    if (words & (SENSES_OF_GROUND | SENSE_DYNAMIC | SENSE_CRATE | SENSE_SCENERY)) {
        senses &= marks.affirmed;
    }
    if (senses & SENSE_PICKUP) {
        return ROLE_PICKUP;
    }
    return senses & (SENSE_PLAYER | SENSE_SPAWN) ? ROLE_START : ROLE_NONE;
}

static Role role_by_properties(Marks marks) {
    if (marks.affirmed & (SENSE_DYNAMIC | SENSE_CRATE)) {
        return ROLE_CRATE;
    }
    if (marks.affirmed & SENSES_OF_GROUND) {
        return ROLE_SOLID;
    }
    return marks.denied & SENSE_COLLISION ? ROLE_PASSABLE : ROLE_NONE;
}

// "Water collision" is a hazard, "background collision" is solid, and "background walls" are not.
static Role role_by_words(Marks marks) {
    static const struct {
        Senses senses;
        Role role;
    } ranks[] = {
        {SENSE_PASSABLE, ROLE_PASSABLE},
        {SENSE_HAZARD, ROLE_FOREIGN},
        {SENSE_COLLISION, ROLE_SOLID},
        {SENSE_SCENERY, ROLE_SCENERY},
        {SENSE_DYNAMIC | SENSE_CRATE, ROLE_CRATE},
        {SENSES_OF_GROUND, ROLE_SOLID},
    };
    Senses senses = marks_senses(marks);
    for (size_t i = 0; i < KILN_COUNT(ranks); i++) {
        if (senses & ranks[i].senses) {
            return ranks[i].role;
        }
    }
    return ROLE_NONE;
}

Role marks_role(Marks marks) {
    Role role = role_in_play(marks);
    role = role == ROLE_NONE ? role_by_properties(marks) : role;
    return role == ROLE_NONE ? role_by_words(marks) : role;
}

const char *role_left_out(Role role) {
    switch (role) {
    case ROLE_SCENERY:
        return "scenery";
    case ROLE_PASSABLE:
        return "marked as not solid";
    case ROLE_FOREIGN:
        return "an enemy, trigger or hazard, whose behaviour is not in the map";
    default:
        return NULL;
    }
}

bool marks_one_way(Marks marks) {
    marks.name &= ~(Senses)SENSE_PLATFORM;
    return (marks_senses(marks) & (SENSE_ONE_WAY | SENSE_PLATFORM)) &&
           !(marks.denied & SENSE_ONE_WAY);
}
