target_sources(benchmarks PRIVATE anim_workloads.cpp plain.cpp)
