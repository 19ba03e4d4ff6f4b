file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
if(sources)
  xengine_add_suite(xscript SOURCES ${sources} LIBRARIES xengine::xscript xengine::xworld_navigation)
  # The sandbox is tested on a bare Lua state too.
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(test_lua REQUIRED IMPORTED_TARGET lua5.4-c++)
  target_link_libraries(xscript_tests PRIVATE PkgConfig::test_lua)
  target_include_directories(xscript_tests PRIVATE "${PROJECT_SOURCE_DIR}/xscript/src")
endif()
