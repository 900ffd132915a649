// How --watch names signals.
#ifndef KILN_STUDIO_SIGNALS_H
#define KILN_STUDIO_SIGNALS_H

#include "studio/command.h"

// Whether a word asks for a signal: by its name, or by that of its block.
bool signal_is_asked_for(const char *word, const char *name);

// Reports a word that asks for none of the names, which it reorders. Returns false.
bool signal_refuse_word(Call *call, const char *word, const char **names, size_t count);

#endif
