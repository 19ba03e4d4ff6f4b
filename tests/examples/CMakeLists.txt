if(XENGINE_EXAMPLES)
  xengine_add_suite(examples WITH_ASSETS
    SOURCES effects_test.cpp poses_test.cpp programs_test.cpp rendering_test.cpp viewer_gltf_test.cpp
    LIBRARIES xengine::mingl gltf_writer)
  add_dependencies(examples_tests adventure animux collision crowd effects hello_model instancing level materials terrain triangle vector_field viewer)
endif()

xengine_add_suite(adventure
  SOURCES adventure_coop_test.cpp adventure_dungeon_test.cpp adventure_first_mod_test.cpp
    adventure_quest_test.cpp adventure_save_test.cpp adventure_sound_test.cpp adventure_test.cpp
  LIBRARIES adventure_game sample_sounds)
add_dependencies(adventure_tests adventure sound)
xengine_add_test(adventure_long FULL COMMAND adventure_tests "[.long]")

find_package(X11)
if(X11_XTest_FOUND AND XENGINE_XVFB_RUN)
  xengine_add_program(adventure_window_tests
    SOURCES adventure_window_test.cpp
    LIBRARIES test_support adventure_game X11::X11 X11::Xtst)
  set(command "${XENGINE_XVFB_RUN}" -a -s "-screen 0 640x480x24 -noreset" $<TARGET_FILE:adventure_window_tests>)
  foreach(driver 3.3 es_3.0 2.1 1.4)
    xengine_add_test(adventure_window DRIVER ${driver} COMMAND ${command})
  endforeach()
endif()
