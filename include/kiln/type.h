// Type tables. A record is declared once, as rows, and generic code walks the rows to read,
// check, encode, document and hash it:
//
//     F(R, 1, KilnVec2, at, "Bottom centre when shut.", .unit = KILN_UNIT_LENGTH)
//     F(R, 2, KilnTicks, hold, "Delay before it shuts.", .max = "60s", .def = "0.5s")
//
// A row is F(R, id, type, name, meaning, attributes...), the attributes being KilnField members.
// For a name that is a word of C, write F##_AS(R, id, type, member, "name", meaning, ...).
#ifndef KILN_TYPE_H
#define KILN_TYPE_H

#include "kiln/paint.h"

KILN_API_BEGIN

typedef enum KilnUnit {
    KILN_UNIT_NONE,
    KILN_UNIT_LENGTH,
    KILN_UNIT_SPEED,
    KILN_UNIT_ACCELERATION,
    KILN_UNIT_TIME,
    KILN_UNIT_ANGLE,
    KILN_UNIT_SPIN,
    KILN_UNIT_RATIO,

    // These are for constants only: no wire or formula has them.
    KILN_UNIT_DURATION, // Seconds, for what is finer than a tick.
    KILN_UNIT_FREQUENCY,
    KILN_UNIT_LEVEL,
    KILN_UNIT_INTERVAL,
} KilnUnit;

typedef enum KilnTypeKind {
    KILN_TYPE_BOOL,
    KILN_TYPE_NUMBER, // KilnInt, KilnTicks and KilnFix, told apart by their unit.
    KILN_TYPE_VEC2,
    KILN_TYPE_ENUM,
    KILN_TYPE_COLOR,
    KILN_TYPE_INK,
    KILN_TYPE_TEXT,
    KILN_TYPE_NAME,
    KILN_TYPE_REF,
    KILN_TYPE_RECORD,
    KILN_TYPE_LIST,
    KILN_TYPE_TABLE,
    KILN_TYPE_OPTIONAL,
    KILN_TYPE_QUANTITY, // This and the next four are in kiln/wiring.h.
    KILN_TYPE_WIRE,
    KILN_TYPE_VALUE,
    KILN_TYPE_ACTION,
    KILN_TYPE_TARGET,
    KILN_TYPE_ARRAY,  // State only.
    KILN_TYPE_RANDOM, // State only.
} KilnTypeKind;

// What happens to a parameter when its block is mirrored, or placed by a group.
typedef enum KilnSpace {
    KILN_SPACE_NONE,
    KILN_SPACE_POINT,  // A place in the world, unless the block has a carrier: mirrored and moved.
    KILN_SPACE_HEIGHT, // A height in the world: moved.
    KILN_SPACE_HANDED, // Mirrored: a number or a pair's x changes sign, and a two-way choice flips.
    KILN_SPACE_OWN,    // Nothing within it is touched.
} KilnSpace;

// Attributes for the rows that are places and heights.
#define KILN_POINT .unit = KILN_UNIT_LENGTH, .space = KILN_SPACE_POINT
#define KILN_HEIGHT .unit = KILN_UNIT_LENGTH, .space = KILN_SPACE_HEIGHT
#define KILN_HANDED .space = KILN_SPACE_HANDED

typedef struct KilnType KilnType;

// The attributes of a list or an optional value describe its items.
typedef struct KilnField {
    const char *name;
    const char *doc;
    const KilnType *type;
    size_t offset;
    uint16_t id; // Its key in packs. Ids rise down the rows and are never reused.
    KilnUnit unit;
    const char *min, *max; // As an author writes them. NULL leaves the unit's own limit.
    uint32_t fewest, most; // Items of a list, or characters of a text. `most` is required.

    // As an author writes it; "1m 2m" for a pair, "" for no text or reference, "{}" for a record.
    // NULL makes the field required, unless it is optional or a list that may be empty.
    const char *def;

    // A mask of KILN_KIND(value): the field exists only when the record's first field, an enum,
    // has one of those values. Zero means always.
    uint32_t only;

    const char *to; // For a reference: the nouns of the blocks that it may name, space-separated.
    bool carrier;   // For a reference: it names where this block goes, not something that it uses.
    bool names;     // For a reference: it points a block out, and does not use it either.
    bool lone;      // For a list: one item may be written with no brackets.
    bool counts;    // For a wire: it gives its signal's number, and not whether that is on.
    bool look;      // For a sim block's parameter: it is only seen or heard. Colours always are.
    bool fixed;     // For a block's parameter: no variant may change it.
    KilnSpace space;

    // For a look text: players read it, so loading replaces it with one in their language, of up to
    // KILN_MAX_TEXT_LENGTH characters. For a wire: the same, for the names of its signal's states.
    bool translated;

    bool signal;   // For a row of state: other blocks can read it.
    bool labelled; // For such a row: its number stands for one of the block's labels.

    // For wires, so that `kiln lint` can tell what never happens. Until an action reaches it, a
    // block keeps the signals that it starts with and fires nothing...
    bool rouses; // ...while every wire with this is off.
    bool needed; // ...if any wire with this is never on.

    // For `kiln explain`. On a record's row, a block's `sentence` for that record. On a signal's,
    // what it being on means, as in "{id} hits something", or for a number "{id} holds {value}".
    const char *phrase;
} KilnField;

#define KILN_KIND(value) (1U << (value))

typedef struct KilnChoice {
    const char *name;
    const char *doc;
} KilnChoice;

struct KilnType {
    const char *name;
    KilnTypeKind kind;
    KilnUnit unit;
    size_t size;
    uint32_t count;            // Of fields, choices, or an array's items.
    const KilnField *fields;   // Of a record.
    const KilnChoice *choices; // Of an enum.
    const KilnType *item;      // Of a list, table, optional value or array.
    size_t item_offset;        // Of an optional value.
    bool small;                // A number that a snapshot holds in 16 bits, or fewer.
    bool event;                // A flag that is cleared once it has been seen.
    bool moment;               // A text that names a time in a film.
};

typedef bool KilnBool;
typedef int32_t KilnInt;
typedef int32_t KilnSmall;    // State only: from -32,767 to 32,767.
typedef bool KilnEvent;       // State only: a block sets it, and it is on for one tick.
typedef const char *KilnText; // One line of UTF-8, never NULL.
typedef const char *KilnName; // ASCII letters, digits, "-" and "_", never NULL.

// A colour, written as "#rrggbb", "#rrggbbaa" or the name of a palette slot.
typedef struct KilnInk {
    KilnColor color;  // Filled in either way.
    const char *slot; // NULL when it was written out.
} KilnInk;

// Names a block: "ID" in this document, "DOCUMENT" or "DOCUMENT/ID" in this pack, either of those
// after "LIBRARY:", or "builtin:KIND/NAME".
typedef struct KilnRef {
    const char *name;            // "" for none.
    const struct KilnNode *node; // NULL for none.
} KilnRef;

// A time in a film, written as "1.2s", "start", "end", the name of a cue, or one of those names and
// an offset, as in "impact+6t". It counts the take's ticks, unless " screen" follows it. A row
// called "until" closes the window that the last one called "from" opened.
typedef struct KilnMoment {
    const char *text;
    KilnFix take;     // How many of the take's ticks have passed.
    KilnTicks screen; // The first tick that shows it.
} KilnMoment;

#define KILN_MOMENT .fewest = 1, .most = 64 // The attributes of its row.

// A row finds the table of its type T as T_type.
#define KilnBool_type kiln_bool_type
#define KilnInt_type kiln_int_type
#define KilnTicks_type kiln_ticks_type
#define KilnFix_type kiln_fix_type
#define KilnVec2_type kiln_vec2_type
#define KilnColor_type kiln_color_type
#define KilnInk_type kiln_ink_type
#define KilnText_type kiln_text_type
#define KilnName_type kiln_name_type
#define KilnRef_type kiln_ref_type
#define KilnMoment_type kiln_moment_type
#define KilnRandom_type kiln_random_type
#define KilnSmall_type kiln_small_type
#define KilnEvent_type kiln_event_type

extern const KilnType KilnBool_type, KilnInt_type, KilnTicks_type, KilnFix_type, KilnVec2_type,
    KilnColor_type, KilnInk_type, KilnText_type, KilnName_type, KilnRef_type, KilnRandom_type,
    KilnSmall_type, KilnEvent_type, KilnMoment_type;

// Tables are made with initialisers that C++ lacks, so there the macros below define only the
// types.
#ifdef __cplusplus
#define KILN_TABLES(...) static_assert(true, "")
#else
#define KILN_TABLES(...) __VA_ARGS__
#endif

#define KILN_ROW_MEMBER(R, id_, T, member, ...) T member;
#define KILN_ROW_MEMBER_AS KILN_ROW_MEMBER
#define KILN_ROW_FIELD(R, id_, T, member, ...) \
    KILN_ROW_FIELD_AS(R, id_, T, member, #member, __VA_ARGS__)
#define KILN_ROW_FIELD_AS(R, id_, T, member, name_, ...) \
    {.name = name_, \
     .type = &T##_type, \
     .offset = offsetof(R, member), \
     .id = id_, \
     .doc = __VA_ARGS__},

// Defines struct R and its table, R_type. A record has at most 64 fields.
#define KILN_RECORD(R, ROWS) \
    typedef struct R { \
        ROWS(KILN_ROW_MEMBER, R) \
    } R; \
    KILN_TABLES(static const KilnField R##_fields[] = {ROWS(KILN_ROW_FIELD, R)}; \
                static const KilnType R##_type = {.name = #R, \
                                                  .kind = KILN_TYPE_RECORD, \
                                                  .size = sizeof(R), \
                                                  .count = KILN_COUNT(R##_fields), \
                                                  .fields = R##_fields})

#define KILN_ROW_CONSTANT(constant, name_, doc_) constant,
#define KILN_ROW_CHOICE(constant, name_, doc_) {name_, doc_},

// Defines enum E from rows of V(constant, name, meaning). Packs store a value's place in the
// rows, so new ones go at the end.
#define KILN_ENUM(E, ROWS) \
    typedef enum E { ROWS(KILN_ROW_CONSTANT) } E; \
    static const KilnChoice E##_choices[] = {ROWS(KILN_ROW_CHOICE)}; \
    KILN_TABLES(_Static_assert(sizeof(E) == sizeof(int32_t), "enums are read as int32_t"); \
                static const KilnType E##_type = {.name = #E, \
                                                  .kind = KILN_TYPE_ENUM, \
                                                  .size = sizeof(E), \
                                                  .count = KILN_COUNT(E##_choices), \
                                                  .choices = E##_choices})

#define KILN_SEQUENCE(L, T, kind_) \
    typedef struct L { \
        const T *items; \
        uint32_t count; \
    } L; \
    KILN_TABLES(static const KilnType L##_type = { \
                    .name = #L, .kind = kind_, .size = sizeof(L), .item = &T##_type})

// Defines L, a list of T.
#define KILN_LIST(L, T) KILN_SEQUENCE(L, T, KILN_TYPE_LIST)

// Defines L, a list that authors write as a JSON object. T is a record of a KilnName and a value,
// and the items are sorted by name.
#define KILN_TABLE(L, T) KILN_SEQUENCE(L, T, KILN_TYPE_TABLE)

// Defines O, a T that an author may leave out.
#define KILN_OPTIONAL(O, T) \
    typedef struct O { \
        bool given; \
        T value; \
    } O; \
    KILN_TABLES(static const KilnType O##_type = {.name = #O, \
                                                  .kind = KILN_TYPE_OPTIONAL, \
                                                  .size = sizeof(O), \
                                                  .item = &T##_type, \
                                                  .item_offset = offsetof(O, value)})

// Defines A, an array of T of fixed length, for state.
#define KILN_ARRAY(A, T, length) \
    typedef T A[length]; \
    KILN_TABLES(static const KilnType A##_type = {.name = #A, \
                                                  .kind = KILN_TYPE_ARRAY, \
                                                  .size = sizeof(A), \
                                                  .count = length, \
                                                  .item = &T##_type})

KILN_LIST(KilnPoints, KilnVec2);
KILN_LIST(KilnRefs, KilnRef);
KILN_LIST(KilnNames, KilnName);
KILN_OPTIONAL(KilnOptionalInt, KilnInt);
KILN_OPTIONAL(KilnOptionalTicks, KilnTicks);
KILN_OPTIONAL(KilnOptionalFix, KilnFix);
KILN_OPTIONAL(KilnOptionalVec2, KilnVec2);
KILN_OPTIONAL(KilnOptionalInk, KilnInk);
KILN_OPTIONAL(KilnOptionalName, KilnName);
KILN_OPTIONAL(KilnOptionalMoment, KilnMoment);

// Folds state into a hash field by field, so that padding and byte order play no part. State holds
// only bools, numbers, pairs, enums, random streams, and records and arrays of those.
uint64_t kiln_hash_state(uint64_t hash, const KilnType *type, const void *state);

KILN_API_END

#endif
