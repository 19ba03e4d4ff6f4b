# The rules link no graphics. The game is a library too, so that the tests can play it.
add_library(adventure_rules STATIC
  rules/autoplayer.cpp rules/components.cpp rules/fighting.cpp rules/hero.cpp rules/island.cpp
  rules/monsters.cpp rules/populate.cpp rules/world.cpp)
target_include_directories(adventure_rules PUBLIC ..)
target_link_libraries(adventure_rules PUBLIC xengine::xworld_navigation xengine::xworld_physics)
xengine_set_warnings(adventure_rules)

add_library(adventure_game STATIC
  game.cpp hud.cpp menus.cpp session.cpp view.cpp
  art/gear.cpp art/landscape.cpp art/scenery.cpp art/sculpt.cpp art/stencils.cpp
  sound/audio.cpp sound/music.cpp sound/sound_bank.cpp)
target_link_libraries(adventure_game
  PUBLIC adventure_rules example_common example_synth xengine::import xengine::xworld_view)
xengine_set_warnings(adventure_game)

file(GLOB_RECURSE levels CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/../assets" ../assets/chalice/*.json)
foreach(folder IN LISTS program_folders)
  foreach(level IN LISTS levels)
    configure_file(../assets/${level} "${asset_folder}/${folder}/${level}" COPYONLY)
  endforeach()
endforeach()
