add_library(play_game STATIC game.cpp user_files.cpp)
target_include_directories(play_game PUBLIC ..)
target_link_libraries(play_game PUBLIC xengine::xscript_view xengine::xworld_navigation
  xengine::xworld_physics PRIVATE xengine::import)
xengine_set_warnings(play_game)

xengine_add_program(play SOURCES main.cpp LIBRARIES example_common play_game)

if(XENGINE_INSTALL AND XENGINE_EXAMPLES)
  install(PROGRAMS $<TARGET_FILE:play> TYPE BIN
    RENAME xengine-play$<$<CONFIG:Debug>:-debug>${CMAKE_EXECUTABLE_SUFFIX})
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/examples/games" DESTINATION share/xengine)
endif()
