find_package(PkgConfig REQUIRED)
pkg_check_modules(openal REQUIRED IMPORTED_TARGET openal)

add_library(audio_workloads OBJECT audio_workloads.cpp)
target_include_directories(audio_workloads PRIVATE ..)
target_link_libraries(audio_workloads PRIVATE xengine::xoal PkgConfig::openal)
target_compile_definitions(audio_workloads PRIVATE AL_ALEXT_PROTOTYPES)
xengine_set_warnings(audio_workloads)
target_link_libraries(benchmarks PRIVATE audio_workloads)
