// What a running game hands to `kiln peek`: one frame, and the state that it shows.
//
// To connect is to ask. The game answers with a file in memory and hangs up, so it never waits for
// the asker. The file holds a line of JSON, and then the picture's rows as an Image has them.
#ifndef KILN_STUDIO_PEEK_GLIMPSE_H
#define KILN_STUDIO_PEEK_GLIMPSE_H

#include "media/image.h"

#include <jansson.h>

enum { GLIMPSE_VERSION = 1, MOST_GAMES = 8 };

typedef struct Glimpse {
    json_t *state;
    Image image;
} Glimpse;

// Where the game with a number from 1 listens: in the repository that holds a folder or, to leave
// no files about, under a name that is made from the folder's own.
const char *glimpse_address(KilnArena *arena, const char *folder, int number);

bool glimpse_send(int connection, const Glimpse *glimpse);

// False with errno set: as by local_connect and local_receive_file, or to EPROTO if the game is of
// another version. Release it either way.
bool glimpse_fetch(const char *address, int milliseconds, Glimpse *glimpse);
void glimpse_release(Glimpse *glimpse);

#endif
