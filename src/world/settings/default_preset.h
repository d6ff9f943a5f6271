/* The default world, in the notation of presets.c. */
#ifndef TRN_WORLD_SETTINGS_DEFAULT_PRESET_H
#define TRN_WORLD_SETTINGS_DEFAULT_PRESET_H

/* Every preset starts with these kinds of grass. */
#define TRN_DEFAULT_GRASSES                                                                        \
    "grass1: name=meadow; dryness_min=0.24; dryness_max=0.66;"                                     \
    "grass2: name=lawn; height=0.3; width=0.009; tilt=28; bend=0.5; stiffness=0.6;"                \
    "  clumping=0.25; root_color=0.06 0.115 0.02; tip_color=0.17 0.26 0.05; dryness_max=0.18;"     \
    "grass3: name=straw; height=0.9; width=0.008; tilt=17; bend=0.55; stiffness=0.4;"              \
    "  clumping=0.7; root_color=0.12 0.135 0.03; tip_color=0.33 0.29 0.085; head_size=1.3;"        \
    "  head_color=0.42 0.35 0.14; dryness_min=0.7;"                                                \
    "grass4: name=flowers; density=0.012; height=0.7; width=0.004; tilt=10; bend=0.2;"             \
    "  stiffness=0.6; clumping=0.9; head_size=6; head_color=0.8 0.78 0.6; dryness_min=0.36;"       \
    "  dryness_max=0.42;"

/* The layers' seeds put a meadow at the origin, with a range ahead of it. */
#define TRN_DEFAULT_PRESET                                                                         \
    "layer1: seed=1813; wavelength=11000; amplitude=110; offset=70; octaves=2;"                    \
    "layer2: seed=1813; combine=mask; mask_low=30; mask_high=200; sum=ridged; wavelength=4600;"    \
    "  amplitude=440; offset=560; octaves=11; persistence=0.5; warp=130; warp_wavelength=2100;"    \
    "layer3: seed=61; wavelength=760; amplitude=17; octaves=7; persistence=0.39;"

#endif
