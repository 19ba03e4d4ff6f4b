find_package(Recast MODULE REQUIRED)
set(detour_crowd RecastNavigation::DetourCrowd)
if(NOT TARGET ${detour_crowd})
  find_library(Recast_DETOUR_CROWD_LIBRARY DetourCrowd REQUIRED)
  set(detour_crowd "${Recast_DETOUR_CROWD_LIBRARY}")
endif()

# A library of its own, since it reads navigation's private headers to give Detour the same polygons.
add_library(navigation_workloads STATIC crowd_workloads.cpp)
target_include_directories(navigation_workloads PRIVATE .. "${PROJECT_SOURCE_DIR}/xgame/navigation/src")
target_link_libraries(navigation_workloads PRIVATE xengine::navigation xengine::xgfx ${detour_crowd} Recast::Detour)
xengine_set_warnings(navigation_workloads)
target_link_libraries(benchmarks PRIVATE navigation_workloads)
