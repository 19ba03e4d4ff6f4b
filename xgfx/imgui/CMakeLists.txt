find_package(PkgConfig REQUIRED)
pkg_check_modules(xengine_dear_imgui REQUIRED IMPORTED_TARGET GLOBAL imgui)

xengine_add_library(imgui
  src/imgui_font.cpp
  src/imgui_input.cpp
  src/imgui_layer.cpp
  src/imgui_painter.cpp)
# It draws text from the overlay's glyph atlas.
target_include_directories(xengine_imgui PRIVATE ../src)
target_link_libraries(xengine_imgui
  PUBLIC xengine::xgfx PkgConfig::xengine_dear_imgui PRIVATE PkgConfig::xengine_text)
xengine_embed_text(xengine_imgui shaders/imgui.vert.glsl shaders/imgui.frag.glsl)
