xengine_add_suite(assets
  SOURCES archive_test.cpp assets_test.cpp mounts_test.cpp reload_test.cpp tasks_test.cpp
  LIBRARIES xengine::xcore)
