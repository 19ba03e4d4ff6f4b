#include "render/shader_sources.hpp"

#include <algorithm>
#include <array>

namespace xgfx::detail {
namespace {

struct File {
    std::string_view name;
    const char* text;
};

// clang-format off
constexpr std::array files{
    File{"affine.glsl",
#include "affine.glsl.inc"
    },
    File{"environment.glsl",
#include "environment.glsl.inc"
    },
    File{"instance_gl2.glsl",
#include "instance_gl2.glsl.inc"
    },
    File{"instance_gl3.glsl",
#include "instance_gl3.glsl.inc"
    },
    File{"lighting.glsl",
#include "lighting.glsl.inc"
    },
    File{"lights_gl2.glsl",
#include "lights_gl2.glsl.inc"
    },
    File{"lights_gl3.glsl",
#include "lights_gl3.glsl.inc"
    },
    File{"material.glsl",
#include "material.glsl.inc"
    },
    File{"shadows.glsl",
#include "shadows.glsl.inc"
    },
    File{"sky.frag.glsl",
#include "sky.frag.glsl.inc"
    },
    File{"sky.vert.glsl",
#include "sky.vert.glsl.inc"
    },
    File{"surface.frag.glsl",
#include "surface.frag.glsl.inc"
    },
    File{"surface.vert.glsl",
#include "surface.vert.glsl.inc"
    },
    File{"surface_types.glsl",
#include "surface_types.glsl.inc"
    },
    File{"weighted.frag.glsl",
#include "weighted.frag.glsl.inc"
    },
    File{"weighted.vert.glsl",
#include "weighted.vert.glsl.inc"
    },
};
// clang-format on

}  // namespace

mingl::ShaderSource shader_source(std::string_view name) {
    const File& file = files.at(std::ranges::find(files, name, &File::name) - files.begin());
    return {file.text, std::string(file.name)};
}

std::vector<mingl::ShaderSource> shader_includes() {
    std::vector<mingl::ShaderSource> sources(files.size());
    std::ranges::transform(files, sources.begin(),
                           [](const File& file) { return shader_source(file.name); });
    return sources;
}

}  // namespace xgfx::detail
