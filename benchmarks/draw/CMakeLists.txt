target_sources(benchmarks PRIVATE
  character.cpp
  draw_contender.cpp
  draw_scene.cpp
  draw_workloads.cpp
  dungeon.cpp
  dungeon_kit.cpp
  load_workloads.cpp
  modelling.cpp
  peer_batches.cpp
  peer_shading.cpp
  raw_contender.cpp
  raw_loop_contender.cpp
  same_picture.cpp
  scale_workloads.cpp
  xengine_contender.cpp)
target_link_libraries(benchmarks PRIVATE xengine::import)
# The peers draw the cascades that the renderer plans.
set_property(SOURCE peer_shading.cpp TARGET_DIRECTORY benchmarks
  PROPERTY INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/xgfx/src")

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(OSG QUIET IMPORTED_TARGET
    openscenegraph-osgAnimation openscenegraph-osgParticle openscenegraph-osgViewer)
  pkg_check_modules(OGRE QUIET IMPORTED_TARGET OGRE>=1.12 OGRE<1.13)
endif()

function(add_peer name)
  target_sources(benchmarks PRIVATE ${ARGN})
  target_link_libraries(benchmarks PRIVATE PkgConfig::${name})
  set_property(SOURCE draw_workloads.cpp TARGET_DIRECTORY benchmarks
    APPEND PROPERTY COMPILE_DEFINITIONS BENCH_HAS_${name})
endfunction()

if(OSG_FOUND)
  add_peer(OSG osg_assets.cpp osg_contender.cpp)
endif()
if(OGRE_FOUND)
  add_peer(OGRE ogre_contender.cpp)
  pkg_get_variable(ogre_plugins OGRE plugindir)
  set_property(SOURCE ogre_contender.cpp TARGET_DIRECTORY benchmarks
    PROPERTY COMPILE_DEFINITIONS BENCH_OGRE_PLUGINS="${ogre_plugins}")
endif()
