// A damaged file can crash a library, keep it busy for ever or have it ask for all memory. Such
// work is done in a child process that has limits.
#ifndef KILN_IMPORT_APART_H
#define KILN_IMPORT_APART_H

#include <stdio.h>
#include <sys/types.h>

enum { APART_SECONDS = 20, APART_MEGABYTES = 2048 };

typedef struct Apart {
    FILE *in; // What the child writes, which stops short if it fails. NULL, with errno, if none
              // began.
    pid_t child;
} Apart;

Apart apart_begin(void (*work)(FILE *out, void *context), void *context);
void apart_end(Apart apart);

#endif
