find_package(nlohmann_json REQUIRED)

add_library(example_common STATIC
  common/arguments.cpp common/character.cpp common/orbit.cpp common/paint.cpp common/stage.cpp)
target_include_directories(example_common PUBLIC .)
target_link_libraries(example_common PUBLIC xengine::xgfx)
xengine_set_warnings(example_common)

add_library(example_synth STATIC synth/instruments.cpp synth/score.cpp synth/synth.cpp)
target_include_directories(example_synth PUBLIC .)
target_link_libraries(example_synth PUBLIC xengine::xoal)
xengine_set_warnings(example_synth)

xengine_add_program(adventure SOURCES adventure.cpp LIBRARIES adventure_game)
xengine_add_program(hello_model SOURCES hello_model.cpp LIBRARIES xengine::import)
xengine_add_program(collision
  SOURCES collision.cpp collision/course.cpp collision/shape_mesh.cpp collision/shape_pair.cpp
  LIBRARIES example_common xengine::xgame)
xengine_add_program(animux
  SOURCES animux.cpp animux/gaits.cpp animux/hills.cpp
  LIBRARIES example_common xengine::import)
xengine_add_program(crowd SOURCES crowd.cpp LIBRARIES example_common xengine::import)
if(TARGET xengine_imgui)
  xengine_add_program(debug_window SOURCES debug_window.cpp LIBRARIES xengine::imgui)
endif()
xengine_add_program(effects
  SOURCES effects.cpp effects/courtyard.cpp effects/meshes.cpp effects/pictures.cpp
  LIBRARIES example_common)
if(TARGET xengine_editor)
  xengine_add_program(game_editor SOURCES game_editor.cpp LIBRARIES xengine::editor)
endif()
xengine_add_program(instancing SOURCES instancing.cpp LIBRARIES example_common)
xengine_add_program(level SOURCES level.cpp LIBRARIES xengine::import xengine::xworld_view)
xengine_add_program(materials
  SOURCES materials.cpp materials/courtyard.cpp materials/gallery.cpp materials/night.cpp
  LIBRARIES example_common xengine::import)
xengine_add_program(menus SOURCES menus.cpp LIBRARIES example_common xengine::xgame)
xengine_add_program(navigation SOURCES navigation.cpp LIBRARIES example_common xengine::navigation)
xengine_add_program(network SOURCES network.cpp
  LIBRARIES example_common xengine::import xengine::xworld_network xengine::xworld_view)
xengine_add_program(physics SOURCES physics.cpp
  LIBRARIES example_common xengine::import xengine::xworld_physics xengine::xworld_view)
xengine_add_program(sound SOURCES sound.cpp LIBRARIES example_common example_synth)
xengine_add_program(vector_field SOURCES vector_field.cpp LIBRARIES example_common)
add_library(example_island STATIC terrain/island.cpp)
target_include_directories(example_island PUBLIC .)
target_link_libraries(example_island PUBLIC xengine::xcore)
xengine_set_warnings(example_island)
xengine_add_program(terrain
  SOURCES terrain.cpp terrain/landscape.cpp
  LIBRARIES example_common example_island)
xengine_add_program(texconv SOURCES texconv.cpp LIBRARIES example_common)
xengine_add_program(triangle SOURCES triangle.cpp LIBRARIES xengine::mingl)
xengine_add_program(viewer
  SOURCES viewer.cpp viewer/lighting.cpp viewer/report.cpp viewer/rig_view.cpp
  LIBRARIES example_common xengine::import nlohmann_json::nlohmann_json)

set(asset_folder "${CMAKE_CURRENT_BINARY_DIR}")
if(CMAKE_RUNTIME_OUTPUT_DIRECTORY)
  set(asset_folder "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endif()
# A multi-config generator puts the programs in a folder for each build type.
set(program_folders .)
get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
if(multi_config)
  set(program_folders ${CMAKE_CONFIGURATION_TYPES})
endif()
foreach(folder IN LISTS program_folders)
  configure_file(assets/character.glb "${asset_folder}/${folder}/character.glb" COPYONLY)
  foreach(name grove paving pillar pine shrine torch)
    configure_file(assets/shrine/${name}.json "${asset_folder}/${folder}/shrine/${name}.json" COPYONLY)
  endforeach()
endforeach()

add_subdirectory(adventure)

# With a prefix, because other packages have programs of these names.
if(XENGINE_INSTALL)
  foreach(tool texconv viewer)
    install(PROGRAMS $<TARGET_FILE:${tool}> TYPE BIN
      RENAME xengine-${tool}$<$<CONFIG:Debug>:-debug>${CMAKE_EXECUTABLE_SUFFIX})
  endforeach()
endif()
