#include "io/heightmap/meaning.h"

#include "base/error.h"

#define DEFAULT_SPACING 10.0
#define LEAST_SPACING 0.001f
#define GREATEST_SPACING 1e6

static bool sets_heights(const terrain_heightmap_layer *layer)
{
    const bool untouched = layer->height_min == 0.0f && layer->height_max == TRN_DEFAULT_HEIGHT_MAX;
    return !untouched && layer->height_min != layer->height_max;
}

terrain_height_unit trn_heightmap_unit(const terrain_heightmap_layer *layer,
                                       const trn_map_facts *facts, trn_interval range)
{
    const bool may_correct = layer->corrections || facts->format > TERRAIN_HEIGHTMAP_HGT;
    return layer->unit == TERRAIN_UNIT_AUTO && may_correct && sets_heights(layer) &&
                   trn_map_holds_shares(facts, range)
               ? TERRAIN_UNIT_LEVELS
               : layer->unit;
}

void trn_heightmap_remark(const terrain_logger *logger, const terrain_heightmap_layer *layer,
                          unsigned number, const trn_samples *samples)
{
    const terrain_height_unit unit = trn_heightmap_unit(layer, &samples->facts, samples->stored);
    const bool shares = trn_map_holds_shares(&samples->facts, samples->stored);
    if (unit == TERRAIN_UNIT_LEVELS || (unit == TERRAIN_UNIT_AUTO && samples->facts.in_levels))
        return;
    if (unit == TERRAIN_UNIT_AUTO && shares && sets_heights(layer))
        trn_log(logger,
                "%s: height_min and height_max are ignored for its floats from 0 to 1; the heights "
                "stay as 1.0 read them until you set layer%u.corrections = true",
                layer->file, number);
    else if (sets_heights(layer))
        trn_log(logger,
                "%s: it holds heights, so height_min and height_max do not apply; scale it with "
                "layer%u.amplitude, or set layer%u.unit = levels",
                layer->file, number, number);
    else if (unit == TERRAIN_UNIT_AUTO && shares && samples->stored.high > samples->stored.low)
        trn_log(logger,
                "%s: its floats from 0 to 1 are read as metres; to stretch them, set "
                "layer%u.height_max, or layer%u.unit = levels",
                layer->file, number, number);
}

static terrain_result own_spacing(const trn_samples *samples, unsigned number, double spacing[2],
                                  terrain_error *error)
{
    const trn_georeference *place = &samples->facts.place;
    const trn_plane *plane = samples->levels;
    const bool is_srtm = samples->facts.format == TERRAIN_HEIGHTMAP_HGT;
    if (is_srtm && place->projection == TRN_UNPLACED)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "its name gives no latitude, as N44W072.hgt does; set layer%u.spacing",
                        number);
    if (place->projection == TRN_UNPLACED) {
        spacing[0] = spacing[1] = DEFAULT_SPACING;
    } else if (is_srtm) { /* by division, as saved worlds' heights need it */
        trn_degree_metres((float)place->north - 0.5f, spacing);
        spacing[0] /= plane->columns - 1;
        spacing[1] /= plane->rows - 1;
    } else if (!trn_georeference_spacing(place, plane->rows, spacing) ||
               fmin(spacing[0], spacing[1]) < LEAST_SPACING ||
               fmax(spacing[0], spacing[1]) > GREATEST_SPACING) {
        return TRN_FAIL(
            error, TERRAIN_ERROR_FORMAT,
            "its own place and spacing (%g, at %g, %g) make no sense; set layer%u.spacing",
            place->step_east, place->east, place->north, number);
    }
    return TERRAIN_OK;
}

terrain_result trn_heightmap_spacing(const terrain_heightmap_layer *layer, unsigned number,
                                     const trn_samples *samples, double spacing[2],
                                     terrain_error *error)
{
    spacing[0] = spacing[1] = layer->spacing;
    if (layer->spacing == 0.0f)
        TRN_TRY(own_spacing(samples, number, spacing, error));
    if (layer->spacing_z > 0.0f)
        spacing[1] = layer->spacing_z;
    if (fmin(spacing[0], spacing[1]) < LEAST_SPACING)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "layer%u.spacing and spacing_z must each be 0 or at least 0.001 m", number);
    return TERRAIN_OK;
}
