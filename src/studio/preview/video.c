// Sends frames through a pipe to the ffmpeg program.
#include "studio/output.h"
#include "studio/preview/preview.h"

#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

// Returns 0 or an error number. On success `input` is the pipe to write frames to.
static int start_encoder(Preview *preview, const char *file, pid_t *process, FILE **input) {
    KilnArena *arena = preview->call->arena;
    const char *size =
        kiln_arena_print(arena, "%dx%d", preview->image.width, preview->image.height);
    const char *rate = kiln_arena_print(arena, "%d", KILN_TICK_RATE);

    // H.264 needs even sides, and "file:" keeps a name from being read as an option or a protocol.
    const char *arguments[] = {
        "ffmpeg",
        "-nostdin",
        "-loglevel",
        "error",
        "-y",
        "-f",
        "rawvideo",
        "-pixel_format",
        "rgba",
        "-video_size",
        size,
        "-framerate",
        rate,
        "-i",
        "pipe:0",
        "-vf",
        "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709",
        "-colorspace",
        "bt709",
        "-c:v",
        "libx264",
        "-preset",
        "veryfast",
        "-crf",
        "20",
        "-pix_fmt",
        "yuv420p",
        "-movflags",
        "+faststart",
        "-f",
        "mp4",
        kiln_arena_print(arena, "file:%s", file),
        NULL,
    };
    int ends[2];
    if (pipe(ends) != 0) {
        return errno;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    posix_spawn_file_actions_addclose(&actions, ends[1]);
    int failure =
        posix_spawnp(process, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);

    *input = failure ? NULL : fdopen(ends[1], "wb");
    if (!*input) {
        close(ends[1]);
        return failure ? failure : ENOMEM;
    }
    return 0;
}

static bool encode(Preview *preview, KilnTicks length, const char *file) {
    Call *call = preview->call;
    pid_t process = 0;
    FILE *input = NULL;
    int failure = start_encoder(preview, file, &process, &input);
    if (failure) {
        return call_fail(call, "no-ffmpeg", "Install the ffmpeg package. Stills do not need it.",
                         "cannot run ffmpeg: %s", strerror(failure));
    }
    const Image *image = &preview->image;
    for (KilnTicks tick = 0; tick < length && !ferror(input) && preview_shoot(preview, tick);
         tick++) {
        for (int y = 0; y < image->height; y++) {
            fwrite(image_at(image, 0, y), IMAGE_PIXEL_SIZE, (size_t)image->width, input);
        }
    }
    bool sent = !ferror(input);
    sent &= fclose(input) == 0;
    int status = 0;
    bool encoded = waitpid(process, &status, 0) == process && status == 0 && sent;
    return !call->failed &&
           (encoded || call_fail(call, "ffmpeg-failed", "Its own message is on standard error.",
                                 "ffmpeg could not make the video"));
}

void preview_write_video(Preview *preview, KilnTicks length, const char *file) {
    Output output;
    if (!output_begin(preview->call, &output, file)) {
        return;
    }
    if (!encode(preview, length, output.temporary)) {
        output_abandon(&output);
    } else if (output_commit(preview->call, &output)) {
        output_list(preview->call, file);
    }
}
