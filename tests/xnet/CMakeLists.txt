find_package(PkgConfig REQUIRED)
pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)

xengine_add_suite(xnet
  SOURCES bad_input_test.cpp connection_test.cpp udp_test.cpp
  LIBRARIES xengine::xnet PkgConfig::enet)
target_include_directories(xnet_tests PRIVATE "${PROJECT_SOURCE_DIR}/xnet/src")
xengine_add_test(xnet_slow FULL COMMAND xnet_tests "[slow]")

xengine_add_suite(network_scripts SOURCES script_test.cpp
  LIBRARIES xengine::xscript xengine::xworld_network)

if(XENGINE_EXAMPLES AND TARGET network)
  xengine_add_test(network_example COMMAND network --headless --frames 2 --size 160x90 --skip 2 --tier fixed)
  # A guest with the wrong password is turned away, and then one with the right one plays.
  xengine_add_test(network_example_udp FULL COMMAND sh -c [[
    "$0" --dedicated 127.0.0.1:0 --password moth --frames 900 | (read -r address rest &&
      ("$0" --join "$address" --password mouse --headless --skip 5 2>&1 | grep "password is wrong") &&
      "$0" --join "$address" --password moth --lag 50 --loss 0.05 --headless --skip 3 --size 160x90)]]
    $<TARGET_FILE:network>)
endif()
