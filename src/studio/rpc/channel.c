#include "studio/rpc/channel.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MEGABYTE = 1024 * 1024,
    READ_SIZE = 64 * 1024,
    LONGEST_LINE = RPC_MAX_MEGABYTES * MEGABYTE,
    CONGESTED_SIZE = 64 * 1024,
    LARGEST_BACKLOG = 64 * MEGABYTE,
};

struct Channel {
    ChannelDesc desc;
    int output_flags; // As they were, since standard output is shared with other processes.
    guint reader, writer, review;
    GIOCondition awaited; // By the writer.

    GString *line;
    bool skipping; // To the end of a line that has been refused for its size.
    bool input_ended;
    size_t open_size; // Of the messages that have no reply yet.

    GString *backlog;
    size_t sent; // Of the backlog.
    bool was_congested;

    bool broken, closed;
};

static gboolean review(void *context);

// Callbacks that may free the channel run only from the top of the loop.
static void review_soon(Channel *channel) {
    if (!channel->review) {
        channel->review = g_idle_add_full(G_PRIORITY_DEFAULT, review, channel, NULL);
    }
}

static void empty(GString **text) {
    g_string_free(*text, TRUE);
    *text = g_string_new(NULL);
}

bool channel_congested(const Channel *channel) {
    return channel->broken || channel->backlog->len > CONGESTED_SIZE;
}

static void flush(Channel *channel) {
    GString *backlog = channel->backlog;
    while (channel->sent < backlog->len) {
        ssize_t count =
            write(channel->desc.output, backlog->str + channel->sent, backlog->len - channel->sent);
        if (count < 0) {
            channel->broken |= errno != EAGAIN && errno != EINTR;
            return;
        }
        channel->sent += (size_t)count;
    }
    channel->sent = 0;
    empty(&channel->backlog);
}

static void send_line(Channel *channel, const char *text) {
    channel->broken |= channel->backlog->len > LARGEST_BACKLOG;
    if (!channel->broken) {
        g_string_append_c(g_string_append(channel->backlog, text), '\n');
        flush(channel);
        channel->was_congested |= channel_congested(channel);
    }
    review_soon(channel);
}

void channel_notify(Channel *channel, const char *method, json_t *params) {
    json_t *notification = rpc_notification(method, params);
    char *text = rpc_print(notification);
    send_line(channel, text);
    free(text);
    json_decref(notification);
}

static void free_if_unused(Channel *channel) {
    if (channel->open_size == 0) {
        g_string_free(channel->line, TRUE);
        g_string_free(channel->backlog, TRUE);
        g_free(channel);
    }
}

static void handle(void *context, RpcRequest *request) {
    const Channel *channel = context;
    channel->desc.handle(channel->desc.context, request);
}

static void reply(void *context, const char *text, size_t received) {
    Channel *channel = context;
    channel->open_size -= received;
    if (channel->closed) {
        free_if_unused(channel);
    } else if (text) {
        send_line(channel, text);
    } else {
        review_soon(channel);
    }
}

static void receive_line(Channel *channel) {
    const GString *line = channel->line;
    if (strspn(line->str, " \t\r") < line->len) {
        channel->open_size += line->len;
        rpc_receive((RpcPeer){channel, handle, reply}, line->str, line->len);
    }
    empty(&channel->line);
}

static void receive_bytes(Channel *channel, const char *next, const char *end) {
    while (next < end) {
        const char *line_end = memchr(next, '\n', (size_t)(end - next));
        if (!channel->skipping) {
            g_string_append_len(channel->line, next, (line_end ? line_end : end) - next);
        }
        bool oversized = channel->line->len > LONGEST_LINE;
        if (line_end || oversized) {
            receive_line(channel);
        }
        channel->skipping = !line_end && (channel->skipping || oversized);
        next = line_end ? line_end + 1 : end;
    }
}

static gboolean on_input(int input, GIOCondition condition, void *context) {
    (void)condition;
    Channel *channel = context;
    char bytes[READ_SIZE];
    ssize_t count = read(input, bytes, sizeof bytes);
    if (count > 0) {
        receive_bytes(channel, bytes, bytes + count);
    } else if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
        channel->input_ended = true;
        receive_line(channel);
    }
    review_soon(channel);
    return G_SOURCE_CONTINUE;
}

static gboolean on_output(int output, GIOCondition condition, void *context) {
    (void)output;
    Channel *channel = context;
    channel->broken |= (condition & (G_IO_HUP | G_IO_ERR | G_IO_NVAL)) != 0;
    flush(channel);
    review_soon(channel);
    return G_SOURCE_CONTINUE;
}

void channel_close(Channel *channel) {
    g_clear_handle_id(&channel->reader, g_source_remove);
    g_clear_handle_id(&channel->writer, g_source_remove);
    g_clear_handle_id(&channel->review, g_source_remove);
    fcntl(channel->desc.output, F_SETFL, channel->output_flags);

    ChannelDesc desc = channel->desc;
    channel->closed = true;
    free_if_unused(channel);
    desc.closed(desc.context);
}

// The output is watched even with nothing to send, as that is how a peer's going is noticed.
static void watch(Channel *channel) {
    bool reading =
        !channel->input_ended && !channel_congested(channel) && channel->open_size <= LONGEST_LINE;
    if (!reading) {
        g_clear_handle_id(&channel->reader, g_source_remove);
    } else if (!channel->reader) {
        channel->reader = g_unix_fd_add(channel->desc.input, G_IO_IN, on_input, channel);
    }

    GIOCondition awaited = G_IO_HUP | (channel->backlog->len > 0 ? G_IO_OUT : 0);
    if (awaited != channel->awaited) {
        g_clear_handle_id(&channel->writer, g_source_remove);
        channel->writer = g_unix_fd_add(channel->desc.output, awaited, on_output, channel);
        channel->awaited = awaited;
    }
}

static gboolean review(void *context) {
    Channel *channel = context;
    channel->review = 0;
    bool finished = channel->input_ended && channel->open_size == 0 && channel->backlog->len == 0;
    if (channel->broken || finished) {
        channel_close(channel);
        return G_SOURCE_REMOVE;
    }
    if (channel->was_congested && !channel_congested(channel)) {
        channel->was_congested = false;
        if (channel->desc.drained) {
            channel->desc.drained(channel->desc.context);
        }
    }
    watch(channel);
    return G_SOURCE_REMOVE;
}

Channel *channel_open(const ChannelDesc *desc) {
    Channel *channel = g_new(Channel, 1);
    *channel = (Channel){*desc, fcntl(desc->output, F_GETFL), .line = g_string_new(NULL),
                         .backlog = g_string_new(NULL)};
    fcntl(desc->output, F_SETFL, channel->output_flags | O_NONBLOCK);
    watch(channel);
    return channel;
}
