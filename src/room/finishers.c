// For each film that is carried: its number, its player and a bit for each weapon. Then a zero.
#include "room/finishers.h"

void kiln_write_finishers(KilnWriter *writer, const KilnMatchDesc *match) {
    for (uint32_t player = 0; player < match->players; player++) {
        const uint8_t *films = match->finishers[player];
        uint32_t written = 0;
        for (uint32_t first = 0; first < KILN_MAX_WEAPONS; first++) {
            if (films[first] == 0 || written >> first & 1) {
                continue;
            }
            uint32_t weapons = 0;
            for (uint32_t weapon = first; weapon < KILN_MAX_WEAPONS; weapon++) {
                weapons |= (uint32_t)(films[weapon] == films[first]) << weapon;
            }
            kiln_write_unsigned(writer, films[first]);
            kiln_write_unsigned(writer, player);
            kiln_write_unsigned(writer, weapons);
            written |= weapons;
        }
    }
    kiln_write_unsigned(writer, 0);
}

void kiln_read_finishers(KilnReader *reader, KilnMatchDesc *match) {
    for (uint32_t film; (film = kiln_read_unsigned(reader, KILN_MAX_FILMS)) > 0;) {
        uint32_t player = kiln_read_unsigned(reader, KILN_MAX_PLAYERS - 1);
        uint32_t weapons = kiln_read_unsigned(reader, (1U << KILN_MAX_WEAPONS) - 1);
        reader->failed |= player >= match->players;
        for (uint32_t weapon = 0; weapon < KILN_MAX_WEAPONS; weapon++) {
            if (weapons >> weapon & 1) {
                match->finishers[player][weapon] = (uint8_t)film;
            }
        }
    }
}
