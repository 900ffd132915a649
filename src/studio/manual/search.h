// kiln docs --search: finds what serves a purpose, in the words of someone who does not know Kiln.
#ifndef KILN_STUDIO_SEARCH_H
#define KILN_STUDIO_SEARCH_H

#include "studio/command.h"

void search_run(Call *call, const char *text);

#endif
