# The rules link no graphics. The game is a library too, so that the tests can play it.
add_library(adventure_rules STATIC
  rules/autoplayer.cpp rules/components.cpp rules/coop.cpp rules/fighting.cpp rules/hero.cpp
  rules/island.cpp rules/monsters.cpp rules/party.cpp rules/populate.cpp rules/quest.cpp
  rules/scripting.cpp rules/world.cpp)
target_include_directories(adventure_rules PUBLIC ..)
target_link_libraries(adventure_rules
  PUBLIC xengine::xscript xengine::xworld_navigation xengine::xworld_network xengine::xworld_physics)
xengine_set_warnings(adventure_rules)

add_library(adventure_game STATIC
  chart.cpp game.cpp hud.cpp lobby.cpp menus.cpp session.cpp states.cpp view.cpp
  art/gear.cpp art/landscape.cpp art/scenery.cpp art/sculpt.cpp art/stencils.cpp
  sound/audio.cpp sound/music.cpp sound/sound_bank.cpp)
target_link_libraries(adventure_game
  PUBLIC adventure_rules example_common example_synth xengine::import xengine::xscript_view xengine::xworld_view)
xengine_set_warnings(adventure_game)

file(GLOB_RECURSE levels CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/../assets" ../assets/chalice/*.json)
file(GLOB_RECURSE mod_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/.." ../mods/*)
foreach(folder IN LISTS program_folders)
  foreach(level IN LISTS levels)
    configure_file(../assets/${level} "${asset_folder}/${folder}/${level}" COPYONLY)
  endforeach()
  foreach(file IN LISTS mod_files)
    configure_file(../${file} "${asset_folder}/${folder}/${file}" COPYONLY)
  endforeach()
endforeach()
