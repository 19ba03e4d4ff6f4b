find_package(ZLIB REQUIRED)

xengine_add_suite(saves
  SOURCES brain_test.cpp crafted_test.cpp files_test.cpp round_trip_test.cpp versions_test.cpp
  LIBRARIES xengine::xworld ZLIB::ZLIB)
if(UNIX)
  target_sources(saves_tests PRIVATE processes_test.cpp)
  xengine_add_test(saves_at_every_tick FULL COMMAND saves_tests "[every_tick]")
endif()
