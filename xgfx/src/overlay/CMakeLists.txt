find_package(Stb REQUIRED)

target_sources(xengine_xgfx PRIVATE
  fonts/font.cpp
  fonts/kerning.cpp
  fonts/outline.cpp
  fonts/stroke_font.cpp
  fonts/stroke_glyphs.cpp
  fonts/true_type.cpp
  fonts/typesetter.cpp
  glyph_atlas.cpp
  overlay.cpp
  painter.cpp
  panels.cpp
  statistics.cpp
  triangle_list.cpp
  world_lines.cpp)
target_include_directories(xengine_xgfx SYSTEM PRIVATE "${Stb_INCLUDE_DIR}")
