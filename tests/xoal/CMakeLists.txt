find_package(PkgConfig REQUIRED)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)

# Makes sounds and files, and measures a mix. The fuzzer uses it too.
add_library(sample_sounds STATIC listening.cpp sample_sounds.cpp)
target_include_directories(sample_sounds PUBLIC ..)
target_link_libraries(sample_sounds PUBLIC xengine::xoal PRIVATE PkgConfig::sndfile)
set_target_properties(sample_sounds PROPERTIES XENGINE_OPTIMISED ON)
xengine_set_warnings(sample_sounds)

xengine_add_suite(xoal
  SOURCES buses_test.cpp device_test.cpp files_test.cpp space_test.cpp voices_test.cpp
  LIBRARIES sample_sounds)
