#include "render/shading/shader_sources.hpp"

#include <xcore/assert.hpp>

#include <algorithm>
#include <array>

namespace xgfx::detail {
namespace {

struct ShaderFile {
    std::string_view name;
    const char* text;
};

constexpr std::array shader_files{
#include "shader_files.inc"
};

}  // namespace

mingl::ShaderSource shader_source(std::string_view name) {
    const auto index =
        std::ranges::find(shader_files, name, &ShaderFile::name) - shader_files.begin();
    XCORE_ASSERT(index < std::ssize(shader_files));
    return {shader_files.at(index).text, std::string(name)};
}

std::vector<mingl::ShaderSource> shader_includes() {
    std::vector<mingl::ShaderSource> sources(shader_files.size());
    std::ranges::transform(shader_files, sources.begin(),
                           [](const ShaderFile& file) { return shader_source(file.name); });
    return sources;
}

}  // namespace xgfx::detail
