// Sends frames through a pipe to the ffmpeg program, and then has it add the sound.
#include "studio/output.h"
#include "studio/preview/preview.h"

#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

typedef struct Encoder {
    pid_t process;
    FILE *input;
} Encoder;

// Returns 0 or an error number.
static int spawn(const char *const *arguments, pid_t *process, FILE **input) {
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

// `options` are our own words, between spaces. Each "%" among them stands for the next of `values`,
// which end with NULL, and stays one argument whatever is in it.
static bool start_encoder(Call *call, const char *options, const char *const *values,
                          Encoder *encoder) {
    const char *text =
        kiln_arena_print(call->arena, "ffmpeg -nostdin -loglevel error -y %s", options);
    const char **arguments = KILN_NEW(call->arena, const char *, strlen(text));
    for (size_t count = 0; *text; text += strspn(text, " ")) {
        size_t length = strcspn(text, " ");
        bool is_value = *text == '%' && *values;
        arguments[count++] = is_value ? *values++ : kiln_arena_copy(call->arena, text, length);
        text += length;
    }
    int failure = spawn(arguments, &encoder->process, &encoder->input);
    return !failure ||
           call_fail(call, "no-ffmpeg", "Install the ffmpeg package. Stills do not need it.",
                     "cannot run ffmpeg: %s", strerror(failure));
}

static bool finish_encoder(Call *call, Encoder encoder) {
    bool sent = !ferror(encoder.input);
    sent &= fclose(encoder.input) == 0;
    int status = 0;
    bool encoded = waitpid(encoder.process, &status, 0) == encoder.process && status == 0 && sent;
    return !call->failed &&
           (encoded || call_fail(call, "ffmpeg-failed", "Its own message is on standard error.",
                                 "ffmpeg could not make the video"));
}

// Keeps a name from being read as an option or a protocol.
static const char *as_file(Call *call, const char *file) {
    return kiln_arena_print(call->arena, "file:%s", file);
}

// `track` may be NULL.
static bool encode(Preview *preview, KilnTicks length, const char *file, Soundtrack *track) {
    Call *call = preview->call;
    const Image *image = &preview->image;
    const char *values[] = {kiln_arena_print(call->arena, "%dx%d", image->width, image->height),
                            kiln_arena_print(call->arena, "%d", KILN_TICK_RATE),
                            as_file(call, file), NULL};

    // H.264 needs even sides.
    Encoder encoder = {0};
    if (!start_encoder(call,
                       "-f rawvideo -pixel_format rgba -video_size % -framerate % -i pipe:0 "
                       "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 "
                       "-colorspace bt709 -c:v libx264 -preset veryfast -crf 20 -pix_fmt yuv420p "
                       "-movflags +faststart -f mp4 %",
                       values, &encoder)) {
        return false;
    }
    for (KilnTicks tick = 0;
         tick < length && !ferror(encoder.input) && preview_shoot(preview, tick); tick++) {
        for (int y = 0; y < image->height; y++) {
            fwrite(image_at(image, 0, y), IMAGE_PIXEL_SIZE, (size_t)image->width, encoder.input);
        }
        if (track) {
            preview_hear(preview, track);
        }
    }
    return finish_encoder(call, encoder);
}

// A file with no name of its own, so that nothing is left behind however the command ends. ffmpeg
// inherits it, and reaches it by `path`.
static FILE *open_scratch(Call *call, const char **path) {
    FILE *file = tmpfile();
    if (!file) {
        call_fail(call, "unwritable", "Make room in the folder for temporary files.",
                  "cannot make a temporary file: %s", strerror(errno));
        return NULL;
    }
    *path = kiln_arena_print(call->arena, "/dev/fd/%d", fileno(file));
    return file;
}

// The pictures and the sound are made apart and then joined. Fed through two pipes at once, ffmpeg
// could wait on one while we waited on the other.
static bool encode_with_sound(Preview *preview, KilnTicks length, const char *file) {
    Call *call = preview->call;
    const char *pictures = NULL;
    const char *sound = NULL;
    FILE *scratch[2] = {open_scratch(call, &pictures), NULL};
    scratch[1] = scratch[0] ? open_scratch(call, &sound) : NULL;
    bool made = scratch[1];
    if (made) {
        Soundtrack track;
        if (soundtrack_open(&track, call, &preview->content, sound) &&
            encode(preview, length, pictures, &track)) {
            call_set(call, "sound", soundtrack_measure(&track, "sound"));
        }
        const char *values[] = {as_file(call, pictures), as_file(call, sound), as_file(call, file),
                                NULL};
        Encoder joiner = {0};
        made = soundtrack_close(&track) &&
               start_encoder(call,
                             "-f mp4 -i % -f wav -channel_layout stereo -i % -c:v copy -c:a aac "
                             "-b:a 192k -movflags +faststart -f mp4 %",
                             values, &joiner) &&
               finish_encoder(call, joiner);
    }
    for (size_t i = 0; i < KILN_COUNT(scratch) && scratch[i]; i++) {
        fclose(scratch[i]);
    }
    return made;
}

void preview_write_video(Preview *preview, KilnTicks length, const char *file) {
    Output output;
    if (!output_begin(preview->call, &output, file)) {
        return;
    }
    bool heard =
        preview->match && preview->call->game->listen && !call_given(preview->call, "no-sound");
    if (heard ? !encode_with_sound(preview, length, output.temporary)
              : !encode(preview, length, output.temporary, NULL)) {
        output_abandon(&output);
    } else if (output_commit(preview->call, &output)) {
        output_list(preview->call, file);
    }
}
