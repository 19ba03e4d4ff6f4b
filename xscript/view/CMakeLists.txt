file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
if(XENGINE_SOUND)
  list(FILTER sources EXCLUDE REGEX "/no_speakers.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "/speakers.cpp$")
endif()

xengine_add_library(xscript_view ${sources})
target_link_libraries(xengine_xscript_view PUBLIC xengine::xscript xengine::xworld_view)
# The console edits its line as a text field does.
target_include_directories(xengine_xscript_view PRIVATE "${PROJECT_SOURCE_DIR}/xgfx/src")
