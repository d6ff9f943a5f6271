if(NOT TARGET terrain-viewer)
  return()
endif()

set(golden ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/golden.py
  $<TARGET_FILE:terrain-viewer>)
add_test(NAME golden_pictures COMMAND ${golden})
set_tests_properties(golden_pictures PROPERTIES LABELS viewer TIMEOUT 900)
add_custom_target(renew-golden COMMAND ${golden} --renew DEPENDS terrain-viewer USES_TERMINAL)
