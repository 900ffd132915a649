// Lets `kiln peek` look in. A frame that nobody asks for pays one system call, and no memory.
#ifndef KILN_HOST_PEEPHOLE_H
#define KILN_HOST_PEEPHOLE_H

#include "host/host.h"

typedef struct Peephole {
    const char *address; // NULL unless it is open.
    int listener;
} Peephole;

// Warns if it cannot be opened.
void peephole_open(Host *host);
void peephole_close(Peephole *peephole);

// Call it when a frame has been rendered and not yet presented.
void peephole_answer(Host *host);

#endif
