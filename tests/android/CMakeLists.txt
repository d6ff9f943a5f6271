if(NOT TARGET terrain_flyover)
  return()
endif()

# The app as a desktop library. scripts/check-android runs the same test on the APK's own.
find_path(TERRAIN_ANDROID_HEADERS android/native_activity.h PATH_SUFFIXES android REQUIRED)
add_executable(test_android test_android.c mock_android.c mock_egl.c)
terrain_configure_target(test_android)
set_target_properties(test_android PROPERTIES
  ENABLE_EXPORTS ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(test_android PRIVATE terrain_flyover EGL ${CMAKE_DL_LIBS})
target_compile_options(test_android PRIVATE -Wno-unused-parameter) # the NDK decides them
foreach(target terrain_flyover test_android)
  target_include_directories(${target} SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/cmake/android/include
    ${TERRAIN_ANDROID_HEADERS} ${TERRAIN_ANDROID_HEADERS}/nativehelper)
  target_compile_definitions(${target} PRIVATE __ANDROID_API__=29 _GNU_SOURCE)
  target_compile_options(${target} PRIVATE "-D__INTRODUCED_IN(level)=" "-D__DEPRECATED_IN(level)=")
endforeach()

add_test(NAME test_android COMMAND test_android ${CMAKE_CURRENT_BINARY_DIR}/phone)
set_tests_properties(test_android PROPERTIES LABELS viewer TIMEOUT 900)
