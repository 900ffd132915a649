// A small kit with every wired type, and a bench for compiling documents that use it.
// In documents and expected text, single quotes stand for double ones.
#ifndef KILN_TESTS_LAB_H
#define KILN_TESTS_LAB_H

#include "support/test.h"

#include "author/compile.h"
#include "kiln/block.h"

#define BOX_PARAMS(F, R) \
    F(R, 1, KilnVec2, at, "Where it is.", KILN_POINT, .def = "0m 0m") \
    F(R, 2, KilnFix, width, "Its width.", .unit = KILN_UNIT_LENGTH, .min = "0.1m", .max = "10m", \
      .def = "1m") \
    F(R, 3, KilnValue, push, "Its belt.", .unit = KILN_UNIT_SPEED, KILN_HANDED, .min = "-2m/s", \
      .max = "9m/s", .def = "0m/s") \
    F(R, 4, KilnWire, open, "When it is open.", .def = "false") \
    F(R, 5, KilnValue, glow, "Its light.", .look = true, .def = "0%") \
    F(R, 6, KilnText, label, "Its sign.", .most = 40, .look = true, .def = "") \
    F(R, 7, KilnRef, art, "Its picture.", .to = "art", .def = "")
KILN_RECORD(BoxParams, BOX_PARAMS);

#define CUE_PARAMS(F, R) \
    F(R, 1, KilnOptionalWire, on, "What sets it off.") \
    F(R, 2, KilnActions, then, "What it does.", .fewest = 1, .most = 8, .lone = true) \
    F(R, 3, KilnOptionalQuantity, amount, "Any number.")
KILN_RECORD(CueParams, CUE_PARAMS);

enum { LAB_MOST_LIBRARIES = 4 };

// Its kinds are "room", which is played, and "shelf", which shares groups. Its blocks are "box",
// "art", and "cue", whose section is "cues".
typedef struct Lab {
    KilnArena arena;
    KilnEngine *engine;
    Diagnostics diagnostics; // Of the last compilation, as are the bytes and the pack.
    KilnBytes bytes;
    KilnPack *pack;
    KilnLibrary libraries[LAB_MOST_LIBRARIES];
    uint32_t library_count;
} Lab;

// A test that is given a fresh lab.
#define LAB_TEST(name) \
    static void name##_in(Lab *lab); \
    static void name(void **state) { \
        name##_in(*state); \
    } \
    static void name##_in(Lab *lab)
#define lab_test(name) cmocka_unit_test_setup_teardown(name, lab_open, lab_close)

int lab_open(void **state);
int lab_close(void **state);

// A room with the given keys beside its header.
#define ROOM(keys) "{'doc':'room','id':'room'," keys "}"

// Compiles the documents, which end with NULL.
void lab_compile(Lab *lab, const char *const *documents);
#define COMPILE(lab, ...) lab_compile(lab, (const char *[]){__VA_ARGS__, NULL})

// Loads what was compiled, and gives the parameters of one of the room's nodes. Fails the test,
// printing the diagnostics, unless it was valid.
const void *lab_load(Lab *lab, KilnVariant variant, const char *id);
#define BOX(lab, id) ((const BoxParams *)lab_load(lab, KILN_USUAL_VARIANT, id))

// Keeps what was compiled as a library, whose hash is one digit 64 times. Gives that hash.
const char *lab_shelve(Lab *lab, char digit);

// Fails the test unless the diagnostics are exactly these, each as "CODE PATH", joined by "; ".
// Gives the first.
const Diagnostic *lab_expect(Lab *lab, const char *expected);

#endif
