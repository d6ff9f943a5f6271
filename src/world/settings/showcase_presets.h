/* The presets that use erosion, rivers and objects, in the notation of presets.c. */
#ifndef TRN_WORLD_SETTINGS_SHOWCASE_PRESETS_H
#define TRN_WORLD_SETTINGS_SHOWCASE_PRESETS_H

/* A meadow below a range. The mountains' layer has only its broad octaves: erosion carves the rest.
 */
#define TRN_HIGHLANDS_PRESET                                                                       \
    "layer1: seed=1813; wavelength=11000; amplitude=110; offset=70; octaves=2;"                    \
    "layer2: seed=1813; combine=mask; mask_low=30; mask_high=200; sum=ridged; wavelength=4600;"    \
    "  amplitude=400; offset=560; octaves=3; persistence=0.38; warp=130; warp_wavelength=2100;"    \
    "layer3: seed=61; wavelength=760; amplitude=12; octaves=7; persistence=0.39;"                  \
    "erosion: enabled=true; wavelength=700; octaves=7;"                                            \
    "sky: visibility=30000;"

#endif
