find_package(hwy REQUIRED)
find_package(meshoptimizer REQUIRED)

# So that a new pass or shader needs no line here.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  src/assets/*.cpp src/camera/*.cpp src/cooked/*.cpp src/lightmap/*.cpp src/particles/*.cpp
  src/render/*.cpp src/scene/*.cpp src/terrain/*.cpp)
file(GLOB shaders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" shaders/*.glsl)

xengine_add_library(xgfx ${sources})
target_link_libraries(xengine_xgfx PUBLIC xengine::mingl xengine::xanim
  PRIVATE hwy::hwy $<BUILD_INTERFACE:xengine_simd> meshoptimizer::meshoptimizer)

xengine_embed_text(xengine_xgfx ${shaders})
list(TRANSFORM shaders REPLACE "shaders/(.*)" "ShaderFile{\"\\1\",\n#include \"\\1.inc\"\n},\n")
list(JOIN shaders "" shader_files)
file(CONFIGURE OUTPUT embedded/shader_files.inc CONTENT "@shader_files@" @ONLY)

add_subdirectory(src/overlay)

if(XENGINE_IMPORT)
  add_subdirectory(import)
endif()
