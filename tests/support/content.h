// Compiles documents that are written in a test. Single quotes stand for double ones.
#ifndef KILN_TESTS_CONTENT_H
#define KILN_TESTS_CONTENT_H

#include "support/test.h"

#include "author/source.h"
#include "kiln/kiln.h"

Source source_of_text(const char *text, KilnArena *arena);

// Fails the test, printing the diagnostics, unless the document is valid.
KilnBytes compile_text(const KilnEngine *engine, const char *text, KilnArena *arena);

// The same for a file, which has real quotes.
KilnBytes compile_file(const KilnEngine *engine, const char *file, KilnArena *arena);

// An engine with Brawl's profile.
KilnEngine *brawl_engine(void);

// The list, less the score that Brawl plays in a map that chooses none.
KilnSoundList without_music(KilnSoundList list, const KilnEngine *engine);

#endif
