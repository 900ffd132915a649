// Tells a crash from being closed or killed, by a mark that only a crash leaves in the store.
#ifndef KILN_HOST_CRASH_H
#define KILN_HOST_CRASH_H

#include <stdbool.h>

bool crash_was_marked(const char *store);

// Clears the mark. `folder` is the store's descriptor, which must stay open until crash_ignore.
void crash_watch(int folder);
void crash_ignore(void);

#endif
