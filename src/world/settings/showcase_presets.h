/* The presets that use erosion, rivers and objects, in the notation of presets.c. Their seeds were
 * searched for what lies around the origin, which tests/unit/test_showcase.c checks. */
#ifndef TRN_WORLD_SETTINGS_SHOWCASE_PRESETS_H
#define TRN_WORLD_SETTINGS_SHOWCASE_PRESETS_H

/* A meadow by a river, below a range. The facets lay out valleys that join up, so the land
 * drains. The mountains between them have only their broad octaves, and erosion carves the rest. */
#define TRN_HIGHLANDS_PRESET                                                                       \
    "layer1: seed=4179; noise=facets; wavelength=7000; amplitude=130; offset=130; octaves=1;"      \
    "  warp=600; warp_wavelength=5200; warp_octaves=2;"                                            \
    "layer2: seed=4179; combine=mask; mask_low=8; mask_high=205; sum=ridged; wavelength=5200;"     \
    "  amplitude=380; offset=900; octaves=2; persistence=0.35; warp=130; warp_wavelength=2100;"    \
    "layer3: wavelength=19000; amplitude=60; offset=70; octaves=1;"                                \
    "layer4: seed=188; wavelength=700; amplitude=9; octaves=5; persistence=0.39;"                  \
    "erosion: enabled=true; wavelength=900; octaves=7; strength=0.65; roughness=0.85;"             \
    "rivers: enabled=true; catchment=0.6;"                                                         \
    "biome1: snow_height=950; rock_slope=39;"                                                      \
    "grass4: density=0.04; height=0.85; width=0.006; stiffness=0.85; head_size=4;"                 \
    "  head_color=0.3 0.17 0.6; dryness_min=0.3; dryness_max=0.8;"                                 \
    "water: color=0.008 0.02 0.022; clarity=3;"                                                    \
    "sky: visibility=36000; cloud_height=2900;"                                                    \
    "woods: seed=28379; coverage=0.55;"                                                            \
    "object1: name=spruce; form=conifer; density=520; grouping=0.3; altitude_max=780;"             \
    "object2: name=beech; form=broadleaf; density=190; grouping=0.9; at_edges=0.8; in_open=0.006;" \
    "  altitude_max=400; slope_max=32;"                                                            \
    "object3: name=birch; form=birch; density=130; in_woods=0.3; at_edges=1; in_open=0.004;"       \
    "  grouping=0.5; altitude_max=640;"                                                            \
    "object4: name=bush; form=bush; density=330; in_woods=0.45; at_edges=1; in_open=0.02;"         \
    "  size_variation=0.55; altitude_max=880;"                                                     \
    "object5: name=snag; form=dead_tree; density=8; altitude_max=820;"                             \
    "object6: name=boulder; form=boulder; density=22; in_open=0.2; at_edges=0.5;"                  \
    "  size_variation=0.8; slope_max=38;"                                                          \
    "object7: name=scree; form=boulder; height=1.8; density=110; in_open=1; at_edges=1;"           \
    "  below_cliffs=1; size_variation=0.8; slope_max=40;"                                          \
    "object8: name=sapling; form=conifer; height=3.2; density=260; in_woods=0.8; at_edges=1;"      \
    "  size_variation=0.6; clearance=0.8; grouping=0.6; altitude_max=780;"                         \
    "object9: name=fern; form=fern; density=2400; at_edges=0.2; grouping=0.5; "                    \
    "size_variation=0.45;"                                                                         \
    "  altitude_max=760; color_variation=0.6;"

/* Low hills in autumn, drawn out along one grain as ice leaves them, with a lake in most
 * hollows. */
#define TRN_LAKELAND_PRESET                                                                        \
    "layer1: seed=9735; wavelength=6500; amplitude=75; offset=120; octaves=1;"                     \
    "layer2: seed=9735; combine=mask; mask_low=0; mask_high=190; wavelength=1500; stretch=1.7;"    \
    "  angle=30; octaves=3; persistence=0.36; amplitude=85; offset=50;"                            \
    "layer3: wavelength=260; octaves=5; persistence=0.4; amplitude=2.5;"                           \
    "erosion: enabled=true; wavelength=420; strength=0.5; octaves=4; min_slope=4; roughness=0.6;"  \
    "rivers: enabled=true; lakes=0.9; catchment=0.4;"                                              \
    "biome1: dryness=0.58;"                                                                        \
    "water: color=0.008 0.014 0.02; clarity=2;"                                                    \
    "sky: sun_elevation=18; visibility=26000;"                                                     \
    "woods: seed=38209; coverage=0.6; size=600;"                                                   \
    "object1: name=oak; form=broadleaf; density=350; grouping=0.88; in_open=0.008;"                \
    "  leaf_color=0.21 0.088 0.016; color_variation=0.9; size_variation=0.42;"                     \
    "object2: name=birch; form=birch; density=440; grouping=0.92; at_edges=1;"                     \
    "  leaf_color=0.3 0.215 0.024; color_variation=0.6;"                                           \
    "object3: name=fir; form=conifer; density=330; grouping=1;"                                    \
    "object4: name=bush; form=bush; density=300; in_woods=0.2; at_edges=1; in_open=0.02;"          \
    "  leaf_color=0.17 0.05 0.02; size_variation=0.5;"                                             \
    "object5: name=boulder; form=boulder; density=5; in_open=1; size_variation=0.7;"               \
    "object6: name=bracken; form=fern; density=1500; at_edges=0.3; grouping=0.8;"                  \
    "  size_variation=0.45; leaf_color=0.17 0.125 0.025; color_variation=0.8;"

/* Buttes and tables over a desert of sage. Where the first layer swells, the second heaps up a
 * slope of talus, and over a few metres near the top of that the third raises a cliff. The
 * fourth levels the top. */
#define TRN_MESAS_PRESET                                                                           \
    "layer1: seed=6674; wavelength=1700; octaves=5; persistence=0.43; amplitude=14;"               \
    "layer2: combine=mask; mask_low=1; mask_high=13; sum=billow; wavelength=110; octaves=2;"       \
    "  amplitude=7; offset=108;"                                                                   \
    "layer3: combine=mask; mask_low=76; mask_high=86; wavelength=900; octaves=2; amplitude=14;"    \
    "  offset=78;"                                                                                 \
    "layer4: combine=mask; mask_low=158; mask_high=204; octaves=2; amplitude=3; offset=-27;"       \
    "layer5: wavelength=9000; octaves=1; amplitude=22; offset=300;"                                \
    "layer6: wavelength=45; octaves=4; persistence=0.45; amplitude=0.55;"                          \
    "erosion: enabled=true; wavelength=110; strength=0.45; octaves=5; min_slope=6;"                \
    "rivers: enabled=true; seed=18; catchment=1.2; lakes=0; width=5;"                              \
    "biome1: rock_slope=39; snow_height=5000; sand=0.25; grass=0.5; dryness=0.88;"                 \
    "  beach_height=0.5;"                                                                          \
    "ground: rock_color=0.3 0.115 0.055; sand_color=0.42 0.22 0.105; soil_color=0.27 0.12 0.058;"  \
    "  patch_size=90; strata=1;"                                                                   \
    "world: grass_count=2;"                                                                        \
    "grass1: name=sedge; root_color=0.09 0.115 0.03; dryness_min=0; dryness_max=0.55;"             \
    "grass2: name=bunchgrass; height=0.48; tilt=30; bend=0.7; stiffness=0.45; clumping=0.9;"       \
    "  root_color=0.16 0.125 0.04; tip_color=0.36 0.3 0.11; dryness_min=0.66; dryness_max=1;"      \
    "water: color=0.036 0.032 0.016; clarity=1.2;"                                                 \
    "sky: visibility=45000; clouds=0.2; sun_azimuth=-105;"                                         \
    "woods: seed=16325; coverage=0.3; size=400;"                                                   \
    "object1: name=juniper; form=broadleaf; height=4.5; width=1.3; density=90; in_open=0.05;"      \
    "  leaf_color=0.042 0.06 0.018; size_variation=0.5; slope_max=30;"                             \
    "object2: name=sage; form=bush; height=1.1; density=420; at_edges=1; in_open=0.9;"             \
    "  leaf_color=0.1 0.1 0.045; foliage=1.6;"                                                     \
    "  color_variation=0.45; size_variation=0.55; slope_max=30;"                                   \
    "object3: name=snag; form=dead_tree; height=5; density=4; in_open=0.5;"                        \
    "object4: name=boulder; form=boulder; height=3; density=60; in_open=1; at_edges=1;"            \
    "  below_cliffs=0.95; size_variation=0.85; bark_color=0.27 0.115 0.06; leaf_color=0.3 0.18 "   \
    "0.09;"                                                                                        \
    "object5: name=stone; form=boulder; seed=1; height=0.5; density=200; in_open=1; at_edges=1;"   \
    "  grouping=0.5; size_variation=0.85; bark_color=0.27 0.125 0.07; leaf_color=0.3 0.18 0.09;"   \
    "object6: name=cottonwood; form=broadleaf; seed=1; height=11; density=70; in_open=1; "         \
    "at_edges=1;"                                                                                  \
    "  dryness_max=0.62; slope_max=15; leaf_color=0.085 0.105 0.018;"

#endif
