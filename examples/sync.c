// The least that a game does with the client: bring a store up to date, and list what it has.
//
//     export PKG_CONFIG_PATH=PREFIX/lib/pkgconfig
//     cc sync.c $(pkg-config --cflags --libs kiln-curl) -o sync
//     ./sync http://127.0.0.1:8770 ROOT_KEY
#include <kiln/client.h>

#include <stdio.h>

static bool show_progress(void *context, KilnProgress progress) {
    (void)context;
    fprintf(stderr, "\r%llu of %llu bytes", (unsigned long long)progress.done,
            (unsigned long long)progress.total);
    return true;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: sync URL ROOT_KEY\n", stderr);
        return 1;
    }
    KilnClientDesc desc = {
        .game = "brawl",
        .channel = "live",
        .root_keys = (const char *[]){argv[2]},
        .root_key_count = 1,
        .player = "a stable id of this player's",
        .platform = KILN_PLATFORM_DESKTOP,
        .app = 1,
        .files = kiln_folder_files("store"),
        .clock = kiln_system_clock(),
    };
    KilnClient *client = NULL;
    KilnError error;
    if (kiln_curl_open(argv[1], &desc.transport, &error) != KILN_OK ||
        kiln_client_open(&desc, &client, &error) != KILN_OK) {
        fprintf(stderr, "%s\n", error.message);
        kiln_curl_close(&desc.transport);
        return 1;
    }

    // A game goes on whatever comes of this, with what the store had before.
    KilnStatus status =
        kiln_client_sync(client, &(KilnUpdateDesc){.progress = show_progress}, &error);
    fprintf(stderr, "\n%s\n", status == KILN_OK ? "Up to date." : error.message);

    KilnCatalogue catalogue = kiln_client_catalogue(client);
    for (const KilnItem *item = catalogue.items; item < catalogue.items + catalogue.count; item++) {
        printf("%s %s, revision %u\n", item->kind, item->id, (unsigned)item->rev);
    }
    kiln_client_close(client);
    kiln_curl_close(&desc.transport);
    return 0;
}
