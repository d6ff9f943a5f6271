if(NOT TARGET example_support)
  return()
endif()

# The portable part, which the tests run on a desktop.
add_library(android_app STATIC EXCLUDE_FROM_ALL app.c touch.c)
terrain_configure_target(android_app)
target_include_directories(android_app PUBLIC .)
target_link_libraries(android_app PUBLIC example_support)

if(ANDROID)
  add_library(terrain_flyover SHARED activity.c)
  terrain_configure_target(terrain_flyover)
  target_link_libraries(terrain_flyover PRIVATE android_app android log)
endif()
