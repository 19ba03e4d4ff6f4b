target_sources(benchmarks PRIVATE anim_workloads.cpp plain.cpp)
# Alone, so that like the engine it cannot be inlined into the loops that time it.
set_property(SOURCE plain.cpp TARGET_DIRECTORY benchmarks PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
