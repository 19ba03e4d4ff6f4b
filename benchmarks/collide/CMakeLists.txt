find_package(Bullet QUIET)

target_sources(benchmarks PRIVATE characters.cpp collide_workloads.cpp pairs.cpp)
target_link_libraries(benchmarks PRIVATE xengine::xgame)

if(BULLET_FOUND)
  target_sources(benchmarks PRIVATE bullet_contender.cpp)
  target_include_directories(benchmarks SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
  target_link_libraries(benchmarks PRIVATE "${BULLET_COLLISION_LIBRARY}" "${BULLET_MATH_LIBRARY}")
  set_property(SOURCE collide_workloads.cpp TARGET_DIRECTORY benchmarks
    PROPERTY COMPILE_DEFINITIONS BENCH_HAS_BULLET)
endif()
