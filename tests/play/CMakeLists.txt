xengine_add_suite(play
  SOURCES canvas_test.cpp console_test.cpp controls_test.cpp games_test.cpp mistakes_test.cpp
    program_test.cpp world_test.cpp
  LIBRARIES play_game)
add_dependencies(play_tests play)
