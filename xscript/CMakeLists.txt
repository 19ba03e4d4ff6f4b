find_package(PkgConfig REQUIRED)
# This build of Lua raises its errors as C++ exceptions, so they unwind our frames.
pkg_check_modules(xengine_lua REQUIRED IMPORTED_TARGET lua5.4-c++)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
if(sources)
  xengine_add_library(xscript ${sources})
  target_link_libraries(xengine_xscript PUBLIC xengine::xworld PRIVATE PkgConfig::xengine_lua)
endif()
