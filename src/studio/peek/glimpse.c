#include "studio/peek/glimpse.h"

#include "author/disk.h"
#include "studio/cli.h"
#include "studio/rpc/local.h"
#include "studio/workspace/workspace.h"
#include "trust/digest.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

const char *glimpse_address(KilnArena *arena, const char *folder, int number) {
    const char *real = disk_real_path(arena, folder);
    real = real ? real : folder;
    const char *root = workspace_find(arena, real);
    if (root) {
        return kiln_arena_print(arena, "%s/" WORKSPACE_PRIVATE "/game-%d.sock", root, number);
    }
    Digest digest = kiln_digest_of((KilnBytes){(const uint8_t *)real, strlen(real)});
    return kiln_arena_print(arena, "@kiln/%u/%s/%d", (unsigned)geteuid(), digest.hex, number);
}

bool glimpse_send(int connection, const Glimpse *glimpse) {
    const Image *image = &glimpse->image;
    int file = local_memory_file();
    FILE *stream = file >= 0 ? fdopen(file, "wb") : NULL;
    if (!stream) {
        return false;
    }
    print_json_line(stream, json_pack("{si s[ii] sO}", "glimpse", GLIMPSE_VERSION, "size",
                                      image->width, image->height, "state", glimpse->state));
    fwrite(image->pixels, image->stride, (size_t)image->height, stream);
    bool sent = fflush(stream) == 0 && !ferror(stream) && lseek(file, 0, SEEK_SET) == 0 &&
                local_send_file(connection, file);

    // The reader shares its position in the file, which closing a flushed stream leaves alone.
    fclose(stream);
    return sent;
}

static bool read_glimpse(FILE *stream, Glimpse *glimpse) {
    Image *image = &glimpse->image;
    json_t *header = json_loadf(stream, JSON_DISABLE_EOF_CHECK, NULL);
    int version = 0;
    int width = 0;
    int height = 0;
    bool read = header &&
                json_unpack(header, "{si s[ii] sO}", "glimpse", &version, "size", &width, &height,
                            "state", &glimpse->state) == 0 &&
                version == GLIMPSE_VERSION && fgetc(stream) == '\n' &&
                image_create(image, width, height) &&
                fread(image->pixels, image->stride, (size_t)height, stream) == (size_t)height;
    json_decref(header);
    return read;
}

bool glimpse_fetch(const char *address, int milliseconds, Glimpse *glimpse) {
    *glimpse = (Glimpse){0};
    int connection = local_connect(address);
    if (connection < 0) {
        return false;
    }
    int file = local_receive_file(connection, milliseconds);
    FILE *stream = file >= 0 ? fdopen(file, "rb") : NULL;
    int cause = stream ? EPROTO : errno;
    bool read = stream && read_glimpse(stream, glimpse);
    if (stream) {
        fclose(stream);
    }
    close(connection);
    errno = cause;
    return read;
}

void glimpse_release(Glimpse *glimpse) {
    json_decref(glimpse->state);
    image_release(&glimpse->image);
    *glimpse = (Glimpse){0};
}
