#include <xscript/printing.hpp>

#include "runtime.hpp"

#include <utility>

namespace xscript {

PrintSink set_print_sink(Scripts& scripts, PrintSink sink) {
    return std::exchange(
        scripts.runtime().print, sink ? std::move(sink) : [](std::string_view /*line*/) {});
}

}  // namespace xscript
