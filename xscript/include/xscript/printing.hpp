#pragma once

#include <functional>
#include <string_view>

namespace xscript {

class Scripts;

/// Receives each line that a script prints, without its newline.
using PrintSink = std::function<void(std::string_view line)>;

/// Replaces the sink of `print` in the game's script and in all mods, and returns the old one. At
/// first it writes to the standard output. An empty sink drops the lines.
PrintSink set_print_sink(Scripts& scripts, PrintSink sink);

}  // namespace xscript
