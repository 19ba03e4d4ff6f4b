find_package(PkgConfig REQUIRED)
pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)

xengine_add_suite(xnet
  SOURCES bad_input_test.cpp connection_test.cpp udp_test.cpp
  LIBRARIES xengine::xnet PkgConfig::enet)
target_include_directories(xnet_tests PRIVATE "${PROJECT_SOURCE_DIR}/xnet/src")
xengine_add_test(xnet_slow FULL COMMAND xnet_tests "[slow]")
