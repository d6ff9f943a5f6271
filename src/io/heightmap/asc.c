/* ESRI ASCII grids: a few lines of "key value", and then the samples from the north-west corner.
 * The file does not say what its coordinates are in; a .prj file beside it may. */
#include "io/heightmap/formats.h"

#include "base/text.h"
#include "io/path.h"
#include "io/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Without a .prj file, a grid that fits on the globe is in degrees if its cells are smaller than
 * this. One that starts at 0, 0 may be a survey of a small thing, and needs cells of centimetres.
 */
#define LARGEST_DEGREE_CELL 0.1
#define LARGEST_DEGREE_CELL_AT_ORIGIN 0.01

enum {
    COLUMNS,
    ROWS,
    WEST_EDGE,
    WEST_MIDDLE,
    SOUTH_EDGE,
    SOUTH_MIDDLE,
    CELL,
    CELL_EAST,
    CELL_SOUTH,
    NO_DATA,
    KEY_COUNT
};

static const char *const keys[KEY_COUNT] = {"ncols",     "nrows",       "xllcorner", "xllcenter",
                                            "yllcorner", "yllcenter",   "cellsize",  "dx",
                                            "dy",        "nodata_value"};

typedef struct scanner {
    const trn_input *input;
    uint64_t offset; /* of what follows the buffer */
    char buffer[8192];
    size_t next, filled;
    unsigned line, word_line;
    unsigned comma_line; /* of the first decimal comma, or 0 */
    char word[96];       /* empty at the end */
} scanner;

/* -1 at the end. */
static int take_byte(scanner *state)
{
    if (state->next == state->filled) {
        state->filled =
            trn_input_peek(state->input, state->offset, state->buffer, sizeof state->buffer);
        state->offset += state->filled;
        state->next = 0;
    }
    return state->filled ? (unsigned char)state->buffer[state->next++] : -1;
}

/* A word that is too long is cut, and ends in dots so that it is no number. */
static void take_word(scanner *state)
{
    size_t length = 0;
    for (int byte; (byte = take_byte(state)) >= 0;) {
        if (byte > ' ') {
            state->word_line = length ? state->word_line : state->line;
            if (length + 1 < sizeof state->word)
                state->word[length++] = (char)byte;
            else
                memset(state->word + length - 3, '.', 3);
            continue;
        }
        state->line += byte == '\n';
        if (length)
            break;
    }
    state->word[length] = '\0';
}

static bool word_is(const scanner *state, const char *word)
{
    return trn_word_equals(state->word, strlen(state->word), word);
}

/* ArcGIS writes the decimal comma of its user's locale. Commas separate nothing in this format, and
 * nobody writes them between thousands. */
static terrain_result take_number(scanner *state, double *value, terrain_error *error)
{
    char *comma = strchr(state->word, ',');
    if (comma && comma[1])
        *comma = '.';
    const char *end = trn_number_parse(state->word, value);
    if (comma) {
        *comma = ',';
        state->comma_line = state->comma_line ? state->comma_line : state->word_line;
    }
    if (!end && (word_is(state, "nan") || word_is(state, "-nan") || word_is(state, "null")))
        *value = NAN;
    else if (!end || *end)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "line %u: expected a number, not \"%.40s\"",
                        state->word_line, state->word);
    take_word(state);
    return TERRAIN_OK;
}

/* Keys that the file lacks are NaN. */
static terrain_result read_header(scanner *state, double header[KEY_COUNT], terrain_error *error)
{
    for (int key = 0; key < KEY_COUNT; key++)
        header[key] = NAN;
    for (take_word(state);;) {
        int key = 0;
        while (key < KEY_COUNT && !word_is(state, keys[key]))
            key++;
        if (key == KEY_COUNT)
            break;
        if (!isnan(header[key]))
            return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "line %u: %s is given twice",
                            state->word_line, keys[key]);
        take_word(state);
        TRN_TRY(take_number(state, &header[key], error));
    }
    for (int key = CELL_EAST; key <= CELL_SOUTH; key++)
        header[key] = isnan(header[key]) ? header[CELL] : header[key];
    static const int needed[] = {COLUMNS, ROWS, CELL_EAST, CELL_SOUTH};
    for (size_t i = 0; i < TRN_COUNT(needed); i++) {
        const double value = header[needed[i]];
        if (!(value > 0.0 && value < 1e15) || (i < 2 && value != floor(value)))
            return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                            "its header, which ends at \"%.40s\" on line %u, has no valid %s",
                            state->word, state->word_line, keys[i < 2 ? needed[i] : CELL]);
    }
    return TERRAIN_OK;
}

/* The text of the .prj file beside the grid, or nothing. */
static void read_projection(const trn_decoder *decoder, char *text, size_t size)
{
    char path[TRN_PATH_SIZE];
    trn_input input;
    const char *dot = strrchr(trn_path_name(decoder->name), '.');
    if (!dot || decoder->layer->data)
        return;
    snprintf(path, sizeof path, "%.*s.prj", (int)(dot - decoder->name), decoder->name);
    if (trn_input_open(path, NULL, 0, decoder->reader, &input, NULL) == TERRAIN_OK)
        trn_input_peek(&input, 0, text, size - 1);
    trn_input_close(&input);
}

static void scale_place(trn_georeference *place, double metres)
{
    place->east *= metres;
    place->north *= metres;
    place->step_east *= metres;
    place->step_south *= metres;
}

/* `text` is ESRI's well-known text. */
static void apply_projection(trn_decoder *decoder, const char *text)
{
    trn_georeference *place = &decoder->facts.place;
    const char *zone = strstr(text, "UTM_Zone_");
    if (strstr(text, "UNIT[\"Foot")) {
        scale_place(place, strstr(text, "UNIT[\"Foot_US") ? TRN_SURVEY_FOOT : TRN_FOOT);
        trn_decoder_doubt_feet(decoder);
    } else if (zone) {
        char *hemisphere;
        const long number = strtol(zone + strlen("UTM_Zone_"), &hemisphere, 10);
        if (number >= 1 && number <= 60) {
            place->projection = TRN_UTM;
            place->zone = (int)(*hemisphere == 'S' ? -number : number);
        }
    } else if (strstr(text, "Web_Mercator") || strstr(text, "Pseudo_Mercator")) {
        place->projection = TRN_WEB_MERCATOR;
    } else if (!strstr(text, "PROJCS")) {
        place->projection = TRN_DEGREES;
    }
}

static double first_middle(double edge, double middle, double step)
{
    return !isnan(middle) ? middle : (isnan(edge) ? 0.0 : edge) + 0.5 * step;
}

static void find_place(trn_decoder *decoder, const double header[KEY_COUNT])
{
    const double step = header[CELL_SOUTH];
    const double west = first_middle(header[WEST_EDGE], header[WEST_MIDDLE], header[CELL_EAST]);
    const double south = first_middle(header[SOUTH_EDGE], header[SOUTH_MIDDLE], step);
    trn_georeference *place = &decoder->facts.place;
    *place = (trn_georeference){TRN_PLANAR,        0,   west, south + (header[ROWS] - 1.0) * step,
                                header[CELL_EAST], step};
    char projection[2048] = "";
    read_projection(decoder, projection, sizeof projection);
    const bool at_origin = fabs(west) <= step && fabs(south) <= step;
    if (strstr(projection, "GEOGCS")) {
        apply_projection(decoder, projection);
    } else if (fabs(west) <= 360.0 && south >= -90.0 && place->north <= 90.0 &&
               step < (at_origin ? LARGEST_DEGREE_CELL_AT_ORIGIN : LARGEST_DEGREE_CELL)) {
        place->projection = TRN_DEGREES;
        if (decoder->layer->spacing == 0.0f)
            trn_log(decoder->logger,
                    "%s: its cellsize of %g is taken for degrees; layer%u.spacing overrides that",
                    decoder->name, step, decoder->number);
    }
}

static terrain_result read_samples(trn_decoder *decoder, scanner *state, double no_data,
                                   terrain_error *error)
{
    const trn_plane *plane = &decoder->plane;
    for (int row = 0; row < plane->rows; row++) {
        for (int column = 0; column < plane->columns; column++) {
            double value;
            if (!state->word[0])
                return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                                "it is truncated: it ends in row %d of %d", row + 1, plane->rows);
            TRN_TRY(take_number(state, &value, error));
            trn_plane_row(plane, row)[column] = trn_decoder_sample(value, no_data);
        }
        trn_decoder_advance(decoder, row + 1, plane->rows);
    }
    if (state->word[0])
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "line %u: \"%.40s\" follows the last of its %d x %d samples",
                        state->word_line, state->word, plane->columns, plane->rows);
    if (state->comma_line)
        trn_log(decoder->logger, "%s: its commas, as on line %u, are read as decimal points",
                decoder->name, state->comma_line);
    return TERRAIN_OK;
}

terrain_result trn_decode_asc(trn_decoder *decoder, terrain_error *error)
{
    scanner state = {.input = &decoder->input, .line = 1};
    char mark[3] = "";
    trn_input_peek(&decoder->input, 0, mark, sizeof mark);
    state.offset = memcmp(mark, "\xef\xbb\xbf", sizeof mark) == 0 ? sizeof mark : 0;
    double header[KEY_COUNT];
    TRN_TRY(read_header(&state, header, error));
    const uint64_t columns = (uint64_t)header[COLUMNS], rows = (uint64_t)header[ROWS];
    TRN_TRY(trn_decoder_check_size(columns, rows, error));
    if (decoder->input.size < 2 * columns * rows)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "it is truncated: it is too short for %u x %u samples", (unsigned)columns,
                        (unsigned)rows);
    find_place(decoder, header);
    TRN_TRY(trn_decoder_begin(decoder, columns, rows, error));
    return decoder->plane.values ? read_samples(decoder, &state, header[NO_DATA], error)
                                 : TERRAIN_OK;
}
