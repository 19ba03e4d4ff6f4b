find_package(Stb REQUIRED)
find_path(Squish_INCLUDE_DIR squish.h)
find_library(Squish_LIBRARY squish)

target_sources(benchmarks PRIVATE dxt_workloads.cpp pictures.cpp)
target_link_libraries(benchmarks PRIVATE Stb::Stb)

if(Squish_INCLUDE_DIR AND Squish_LIBRARY)
  target_include_directories(benchmarks SYSTEM PRIVATE "${Squish_INCLUDE_DIR}")
  target_link_libraries(benchmarks PRIVATE "${Squish_LIBRARY}")
  target_compile_definitions(benchmarks PRIVATE BENCH_HAS_SQUISH)
endif()
