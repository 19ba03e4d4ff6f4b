target_sources(benchmarks PRIVATE
  character.cpp
  draw_contender.cpp
  draw_scene.cpp
  draw_workloads.cpp
  load_workloads.cpp
  raw_contender.cpp
  same_picture.cpp
  scale_workloads.cpp
  xengine_contender.cpp)
target_link_libraries(benchmarks PRIVATE xengine::import)
