# Snippets may include a game's own glad, so the test gets one.
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
if(TERRAIN_BUILD_RENDERER)
  terrain_generate_glad(${glad})
  add_custom_target(snippet_loader ALL DEPENDS ${glad}/include/glad/gles2.h)
  add_test(NAME doc_snippets
    COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/compile_snippets.py
            ${PROJECT_SOURCE_DIR} ${CMAKE_C_COMPILER} -isystem ${glad}/include)
  set_tests_properties(doc_snippets PROPERTIES LABELS docs)
endif()

add_test(NAME doc_links
  COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/check_manual.py ${PROJECT_SOURCE_DIR})
set_tests_properties(doc_links PROPERTIES LABELS docs)
