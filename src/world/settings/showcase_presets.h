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
    "object4: name=bush; form=bush; density=330; in_woods=0.22; at_edges=1; in_open=0.02;"         \
    "  size_variation=0.55; altitude_max=880;"                                                     \
    "object5: name=snag; form=dead_tree; density=8; altitude_max=820;"                             \
    "object6: name=boulder; form=boulder; density=9; in_open=0.5; at_edges=1; size_variation=0.8;" \
    "  slope_max=38;"                                                                              \
    "object7: name=scree; form=boulder; seed=1; height=1.8; density=110; in_open=1; at_edges=1;"   \
    "  below_cliffs=1; size_variation=0.8; slope_max=40;"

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
    "sky: sun_elevation=18; visibility=18000;"                                                     \
    "woods: seed=38209; coverage=0.6; size=600;"                                                   \
    "object1: name=oak; form=broadleaf; density=330; grouping=0.5; in_open=0.008;"                 \
    "  leaf_color=0.22 0.1 0.016; color_variation=0.9;"                                            \
    "object2: name=birch; form=birch; density=330; grouping=0.8; at_edges=1;"                      \
    "  leaf_color=0.36 0.25 0.025; color_variation=0.6;"                                           \
    "object3: name=fir; form=conifer; density=110; grouping=1;"                                    \
    "object4: name=bush; form=bush; density=300; in_woods=0.2; at_edges=1; in_open=0.02;"          \
    "  leaf_color=0.17 0.05 0.02; size_variation=0.5;"                                             \
    "object5: name=boulder; form=boulder; density=5; in_open=1; size_variation=0.7;"

/* Dry pine country, from a canyon's rim. Terraces turn the facets' peaks into tables and their
 * valleys into canyons, and erosion flutes the cliffs. */
#define TRN_MESAS_PRESET                                                                           \
    "layer1: seed=10799; noise=facets; wavelength=2400; octaves=3; persistence=0.33; warp=150;"    \
    "  warp_wavelength=1500; warp_octaves=2; filter1=terrace; terrace_steps=1.35;"                 \
    "  terrace_sharpness=0.66; amplitude=185; offset=300;"                                         \
    "layer2: seed=10799; wavelength=12000; octaves=2; amplitude=45;"                               \
    "layer3: wavelength=260; octaves=5; amplitude=1.6;"                                            \
    "erosion: enabled=true; wavelength=240; strength=0.7; octaves=6; min_slope=5;"                 \
    "rivers: enabled=true; catchment=1.5; lakes=0.05;"                                             \
    "biome1: rock_slope=24; snow_height=5000; sand=0.35; grass=0.5; dryness=0.85;"                 \
    "  grass_tint=1.05 0.78 0.9;"                                                                  \
    "ground: rock_color=0.36 0.16 0.085; sand_color=0.5 0.29 0.16; soil_color=0.3 0.16 0.085;"     \
    "water: color=0.02 0.05 0.035; clarity=1.5;"                                                   \
    "sky: visibility=45000; clouds=0.15;"                                                          \
    "woods: seed=16325; coverage=0.35; size=500;"                                                  \
    "object1: name=pine; form=pine; height=14; width=1.3; density=380; in_open=0.015;"             \
    "  leaf_color=0.06 0.088 0.026; color_variation=0.7;"                                          \
    "object2: name=sage; form=bush; height=1.1; density=260; in_woods=0.3; at_edges=1;"            \
    "  in_open=0.35; leaf_color=0.1 0.12 0.06; size_variation=0.5;"                                \
    "object3: name=snag; form=dead_tree; height=7; density=6; in_open=0.3;"                        \
    "object4: name=boulder; form=boulder; height=2; density=60; in_open=1; at_edges=1;"            \
    "  below_cliffs=0.85; size_variation=0.85; bark_color=0.33 0.14 0.085;"

#endif
