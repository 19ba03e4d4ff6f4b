file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
xengine_add_suite(xscript SOURCES ${sources} LIBRARIES xengine::xscript xengine::xworld_navigation)
# The sandbox is tested on a bare Lua state too.
find_package(PkgConfig REQUIRED)
pkg_check_modules(test_lua REQUIRED IMPORTED_TARGET lua5.4-c++)
target_link_libraries(xscript_tests PRIVATE PkgConfig::test_lua)
target_include_directories(xscript_tests PRIVATE "${PROJECT_SOURCE_DIR}/xscript/src")

if(TARGET xengine::xworld_view AND TARGET xengine::xworld_network AND TARGET xengine::import)
  xengine_add_suite(careless_mods SOURCES careless_mods.cpp
    LIBRARIES xengine::xscript xengine::xworld_view xengine::xworld_network xengine::import)
endif()

if(TARGET careless_mods_tests AND TARGET xengine::xworld_physics AND TARGET xengine::xworld_navigation)
  xengine_add_program(xscript_extremes SOURCES extremes.cpp
    LIBRARIES test_support xengine::xscript xengine::xworld_physics xengine::xworld_navigation
      xengine::xworld_view xengine::xworld_network)
  set_target_properties(xscript_extremes PROPERTIES EXCLUDE_FROM_ALL ON)
  add_dependencies(full_tests xscript_extremes)
  xengine_add_test(xscript_extremes FULL COMMAND xscript_extremes)
endif()
