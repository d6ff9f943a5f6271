/* The default world, in the notation of presets.c. */
#ifndef TRN_WORLD_SETTINGS_DEFAULT_PRESET_H
#define TRN_WORLD_SETTINGS_DEFAULT_PRESET_H

/* Every preset starts with these kinds of grass. */
#define TRN_DEFAULT_GRASSES                                                                        \
    "grass1: name=meadow; dryness_min=0.24; dryness_max=0.62;"                                     \
    "grass2: name=lawn; height=0.26; width=0.008; tilt=28; bend=0.45; stiffness=0.6; "             \
    "clumping=0.25;"                                                                               \
    "  root_color=0.05 0.125 0.018; tip_color=0.16 0.28 0.045; dryness_max=0.2;"                   \
    "grass3: name=straw; height=0.95; width=0.007; tilt=15; bend=0.45; stiffness=0.4; "            \
    "clumping=0.7;"                                                                                \
    "  root_color=0.17 0.17 0.04; tip_color=0.46 0.37 0.14; head_size=1.6;"                        \
    "  head_color=0.55 0.44 0.22; dryness_min=0.68;"                                               \
    "grass4: name=flowers; density=0.02; height=0.66; width=0.004; tilt=10; bend=0.2;"             \
    "  stiffness=0.6; clumping=0.9; head_size=7; head_color=0.85 0.8 0.55; dryness_min=0.34;"      \
    "  dryness_max=0.44;"

#define TRN_DEFAULT_PRESET                                                                         \
    "layer1: wavelength=9000; amplitude=110; offset=60; octaves=2;"                                \
    "layer2: combine=mask; mask_low=40; mask_high=190; sum=ridged; wavelength=4200;"               \
    "  amplitude=420; offset=430; octaves=11; persistence=0.46; warp=160;"                         \
    "  warp_wavelength=2100;"                                                                      \
    "layer3: wavelength=620; amplitude=15; octaves=6; persistence=0.4;"

#endif
