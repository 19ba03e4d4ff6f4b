#include "shaders/dialect.hpp"

#include <xcore/error.hpp>

#include "shaders/rewriter.hpp"

#include <algorithm>

namespace mingl::detail {
namespace {

using xcore::concat;

constexpr const char* old_types = R"(#define uint float
#define uvec2 vec2
#define uvec3 vec3
#define uvec4 vec4
vec4 texture(sampler2D map, vec2 place) { return texture2D(map, place); }
vec4 texture(samplerCube map, vec3 place) { return textureCube(map, place); }
float texture(sampler2DShadow map, vec3 place) { return shadow2D(map, place).r; }
)";

// Pixels count from the top, in the window as in a target.
constexpr const char* pixel_place = R"(uniform vec2 mingl_rows;
#define mingl_pixel vec4(gl_FragCoord.x, mingl_rows.x + mingl_rows.y * gl_FragCoord.y, gl_FragCoord.zw)
)";

// The uniform says whether to encode, and whether the colour is premultiplied. The curve is for
// whole colours, so such a one is divided by its coverage, which is more than its alpha if it
// glows.
constexpr const char* srgb_encoder = R"(uniform bvec2 mingl_encode;
vec4 mingl_encoded(vec4 color) {
    if (!mingl_encode.x) return color;
    vec2 most = max(color.rg, color.ba);
    float share = mingl_encode.y ? clamp(max(most.x, most.y), 1e-6, 1.0) : 1.0;
    vec3 whole = max(color.rgb, 0.0) / share;
    vec3 curve = 1.055 * pow(whole, vec3(1.0 / 2.4)) - 0.055;
    return vec4(share * mix(whole * 12.92, curve, step(0.0031308, whole)), color.a);
}
)";

// `__VERSION__` is 300 there, but is tested against 330 to ask for what both have.
constexpr const char* es_defaults = R"(#define mingl_version 330
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DShadow;
precision highp samplerCube;
precision highp samplerCubeShadow;
)";

const char* version_for(Stage stage, const Caps& caps) {
    if (stage == Stage::control || stage == Stage::evaluation) {
        return caps.version >= 40 ? "400 core"
                                  : "330 core\n#extension GL_ARB_tessellation_shader : require\n"
                                    "#extension GL_ARB_gpu_shader5 : require";
    }
    if (caps.tier == Tier::gl3) {
        return caps.api == Api::gles ? "300 es" : "330 core";
    }
    return caps.version >= 21 ? "120" : "110";
}

std::string header_for(const ShaderText& shader, Stage stage,
                       const std::vector<std::string>& defines, const Caps& caps) {
    std::string header = concat("#version ", version_for(stage, caps), "\n", shader.extensions(),
                                caps.api == Api::gles ? es_defaults : "");
    for (const std::string& define : defines) {
        header += concat("#define ", define, "\n");
    }
    if (caps.tier != Tier::gl3) {
        header += old_types;
    } else {
        header += "layout(std140) uniform;\n";
    }
    if (stage == Stage::fragment) {
        header += pixel_place;
    }
    if ((stage == Stage::vertex || stage == Stage::patch_vertex) &&
        !caps.is_native(Feature::instancing)) {
        header += concat("uniform int ", instance_uniform, ";\n");
    }
    return header;
}

std::string fragment_main(std::string_view output, const Caps& caps) {
    if (output.empty()) {
        return "void main() { mingl_main(); }\n";
    }
    const bool encodes =
        !caps.is_native(Feature::srgb_framebuffer) || !caps.is_native(Feature::srgb_targets);
    return concat(encodes ? srgb_encoder : "", "void main() { mingl_main(); ",
                  caps.tier == Tier::gl3 ? output : "gl_FragColor", " = ",
                  encodes ? "mingl_encoded(" : "(", output, "); }\n");
}

// OpenGL ES has no default for the size of a point.
std::string vertex_main(const Caps& caps) {
    return concat(
        "uniform float mingl_flip;\nvoid main() { mingl_main(); gl_Position.y *= mingl_flip; ",
        caps.api == Api::gles ? "gl_PointSize = 1.0; " : "", "}\n");
}

}  // namespace

DriverSource translate(const ShaderText& shader, Stage stage,
                       const std::vector<std::string>& defines, const Caps& caps) {
    const std::string header = header_for(shader, stage, defines, caps);
    Rewriter rewriter(stage, caps);
    const std::string body =
        xcore::with_context(shader.name(), [&] { return rewriter.rewrite(shader.body()); });
    std::string main;
    if (wraps_main(stage)) {
        main = stage == Stage::fragment ? fragment_main(rewriter.color_output(), caps)
                                        : vertex_main(caps);
    }
    return {header + body + main, static_cast<std::size_t>(std::ranges::count(header, '\n')),
            rewriter.outputs()};
}

}  // namespace mingl::detail
