#include "io/merge/merge.h"

#include <terrain/file.h>

#include "io/read.h"

#include <string.h>

static bool has_comment(const char *text)
{
    for (; (text = strpbrk(text, ";#")) != NULL; text++)
        if (strncmp(text, TRN_OPTIONAL_MARK, strlen(TRN_OPTIONAL_MARK)) != 0)
            return true;
    return false;
}

/* A file that is still as a save left it has nothing to keep. Written anew, it can go back to an
 * older format. */
static bool is_worth_keeping(const trn_text *old)
{
    const char *text = old->characters, *second = text ? strchr(text, '\n') : NULL;
    if (!text || strlen(text) != old->length)
        return false;
    const char start[] = "\n" TRN_PRESET_KEY " = " TRN_NO_PRESET "\n";
    return has_comment(text) || !second || strncmp(second, start, strlen(start)) != 0 ||
           !strstr(text, "\n\n[world]\nseed = ");
}

static void append_as_comments(trn_text *text, const char *old)
{
    trn_text_format(text, "\n; What this file held before, which could not be read:\n");
    while (*old) {
        const size_t length = strcspn(old, "\r\n");
        trn_text_append(text, "; ", 2);
        trn_text_append(text, old, length);
        trn_text_append(text, "\n", 1);
        old += length + strspn(old + length, "\r\n");
    }
}

static terrain_result merge_into(const trn_merge_goal *goal, const trn_text *old, trn_text *text,
                                 terrain_error *error)
{
    trn_text merged = {.allocator = old->allocator};
    trn_text_append(&merged, old->characters, old->length);
    terrain_error failure = {TERRAIN_ERROR_MEMORY, ""};
    const bool done = !merged.failed && trn_merge_records(goal, &merged, &failure) == TERRAIN_OK &&
                      trn_merge_settings(goal, &merged, &failure) == TERRAIN_OK;
    trn_text_free(done ? text : &merged);
    if (done)
        *text = merged;
    else if (has_comment(old->characters))
        append_as_comments(text, old->characters);
    if (text->failed || (!done && failure.code == TERRAIN_ERROR_MEMORY))
        return TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "out of memory for the world file's text");
    return TERRAIN_OK;
}

terrain_result trn_merge(const trn_merge_goal *goal, trn_text *text, terrain_error *error)
{
    trn_input input;
    if (trn_input_open(goal->destination, NULL, 0, NULL, &input, NULL) != TERRAIN_OK)
        return TERRAIN_OK;
    trn_text old = {.allocator = text->allocator};
    terrain_result result =
        input.size > TERRAIN_MAX_FILE_SIZE ? TERRAIN_OK : trn_read_text(&input, &old, error);
    trn_input_close(&input);
    if (result == TERRAIN_OK && is_worth_keeping(&old))
        result = merge_into(goal, &old, text, error);
    trn_text_free(&old);
    return result;
}
