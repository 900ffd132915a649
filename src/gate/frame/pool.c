// Shares jobs between threads. Earlier jobs go first, so that few documents are open at once.
#include "gate/frame/frame.h"

typedef struct Pool {
    const Gate *gate;
    const GateDesc *desc;
    GateJob *jobs;
    size_t count;
    double from, to;

    pthread_mutex_t lock; // Over the rest, and each job's and subject's counts.
    pthread_cond_t planned;
    size_t first_open; // No job before it has an item to give out.
    size_t next_plan, planning;
    double done; // In jobs.
} Pool;

static GateWork begin_work(const Pool *pool, GateJob *job, KilnArena *arena) {
    return (GateWork){pool->gate, job->subject->document, arena, job, notes_create()};
}

static void plan(const Pool *pool, GateJob *job) {
    job->notes = pool->desc->cache ? cache_read(pool->desc->cache, job) : NULL;
    job->reused = job->notes != NULL;
    if (job->reused) {
        return;
    }
    job->arena = tool_arena();
    GateWork work = begin_work(pool, job, &job->arena);
    if (job->stage->plan) {
        job->stage->plan(&work);
    } else {
        gate_plan(&work, gate_usual_run(&work, 0), 0);
    }
    job->notes = work.notes;
    job->count = notes_failed(job->notes) ? 0 : job->count;
    job->arenas = KILN_NEW(&job->arena, KilnArena, job->count);
    job->parts = KILN_NEW(&job->arena, json_t *, job->count);
}

static void run_item(const Pool *pool, GateJob *job, size_t index) {
    job->arenas[index] = tool_arena();
    GateWork work = begin_work(pool, job, &job->arenas[index]);
    job->stage->run(&work, &job->items[index]);
    job->parts[index] = work.notes;
}

static void conclude(const Pool *pool, GateJob *job) {
    for (size_t i = 0; i < job->count; i++) {
        notes_merge(job->notes, job->parts[i]);
    }
    if (job->stage->conclude && !notes_failed(job->notes)) {
        GateWork work = begin_work(pool, job, &job->arena);
        job->stage->conclude(&work, job->items, job->count);
        notes_merge(job->notes, work.notes);
    }
    if (pool->desc->cache && !notes_failed(job->notes)) {
        cache_write(pool->desc->cache, job);
    }
    for (size_t i = 0; i < job->count; i++) {
        kiln_arena_release(&job->arenas[i]);
    }
    kiln_arena_release(&job->arena);
}

// The functions from here on are called with the lock held, and let go of it to work.

static void advance(Pool *pool, const GateJob *job) {
    const GateDesc *desc = pool->desc;
    pool->done += 1 / (double)(job->count + 1);
    if (desc->progress) {
        desc->progress(desc->context, job->stage->name,
                       pool->from + (pool->to - pool->from) * pool->done / (double)pool->count);
    }
}

static void finish(Pool *pool, GateJob *job) {
    if (!job->reused) {
        pthread_mutex_unlock(&pool->lock);
        conclude(pool, job);
        pthread_mutex_lock(&pool->lock);
    }
    advance(pool, job);
    if (--job->subject->jobs_left == 0) {
        subject_close(job->subject, pool->gate->game);
    }
}

static bool take_item(Pool *pool) {
    for (size_t i = pool->first_open; i < pool->next_plan; i++) {
        GateJob *job = &pool->jobs[i];
        if (job->planned && job->begun < job->count) {
            size_t index = job->begun++;
            pthread_mutex_unlock(&pool->lock);
            run_item(pool, job, index);
            pthread_mutex_lock(&pool->lock);
            advance(pool, job);
            if (++job->ended == job->count) {
                finish(pool, job);
            }
            return true;
        }
        pool->first_open += job->planned && i == pool->first_open;
    }
    return false;
}

static bool take_plan(Pool *pool) {
    if (pool->next_plan == pool->count) {
        return false;
    }
    GateJob *job = &pool->jobs[pool->next_plan++];
    pool->planning++;
    pthread_mutex_unlock(&pool->lock);
    plan(pool, job);
    pthread_mutex_lock(&pool->lock);
    job->planned = true;
    pool->planning--;
    pthread_cond_broadcast(&pool->planned);
    if (job->count == 0) {
        finish(pool, job);
    }
    return true;
}

static void *serve(void *context) {
    Pool *pool = context;
    pthread_mutex_lock(&pool->lock);
    while (true) {
        if (take_item(pool) || take_plan(pool)) {
            continue;
        }
        if (pool->planning == 0) {
            break;
        }
        pthread_cond_wait(&pool->planned, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

void pool_run(const Gate *gate, const GateDesc *desc, GateJob *jobs, size_t count, double from,
              double to) {
    Pool pool = {gate, desc, jobs, count, from, to};
    pthread_mutex_init(&pool.lock, NULL);
    pthread_cond_init(&pool.planned, NULL);
    for (size_t i = 0; i < count; i++) {
        jobs[i].subject->jobs_left++;
    }

    // A thread that cannot start only leaves more for the others.
    pthread_t threads[GATE_MAX_THREADS];
    uint32_t started = 0;
    while (started + 1 < desc->threads && started < GATE_MAX_THREADS &&
           pthread_create(&threads[started], NULL, serve, &pool) == 0) {
        started++;
    }
    serve(&pool);
    while (started > 0) {
        pthread_join(threads[--started], NULL);
    }
    pthread_cond_destroy(&pool.planned);
    pthread_mutex_destroy(&pool.lock);
}
