xengine_add_suite(levels
  SOURCES bad_input_test.cpp loading_test.cpp model_level_test.cpp preload_test.cpp reload_test.cpp
    saving_test.cpp
  LIBRARIES xengine::xworld)
xengine_add_test(levels_long FULL COMMAND levels_tests "[long]")
