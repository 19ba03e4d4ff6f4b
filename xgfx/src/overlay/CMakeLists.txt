find_package(PkgConfig REQUIRED)
pkg_check_modules(xengine_text REQUIRED IMPORTED_TARGET GLOBAL freetype2 harfbuzz fribidi libunibreak)

target_sources(xengine_xgfx PRIVATE
  fonts/built_in_typeface.cpp
  fonts/file_typeface.cpp
  fonts/font.cpp
  fonts/font_container.cpp
  fonts/stroke_font.cpp
  fonts/stroke_glyphs.cpp
  fonts/typeface.cpp
  glyph_atlas.cpp
  overlay.cpp
  painter.cpp
  panels.cpp
  statistics.cpp
  text/bidi_resolver.cpp
  text/line_breaker.cpp
  text/paragraph.cpp
  text/shaper.cpp
  text/text_layout.cpp
  triangle_list.cpp
  ui/focus.cpp
  ui/interaction.cpp
  ui/layout.cpp
  ui/pointer.cpp
  ui/screen_keyboard.cpp
  ui/text_editor.cpp
  ui/ui.cpp
  ui/widget_painter.cpp
  ui/widgets.cpp
  world_lines.cpp)
target_link_libraries(xengine_xgfx PRIVATE PkgConfig::xengine_text)
