#include "shaders/dialect.hpp"

#include <xcore/error.hpp>

#include <algorithm>
#include <cctype>
#include <utility>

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

bool is_word_letter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

// The length of the comment, word or single character that `text` starts with.
std::size_t token_length(std::string_view text) {
    if (text.starts_with("//")) {
        return std::min(text.find('\n'), text.size());
    }
    if (text.starts_with("/*")) {
        return std::min(text.find("*/", 2), text.size() - 2) + 2;
    }
    return std::max<std::size_t>(std::ranges::find_if_not(text, is_word_letter) - text.begin(), 1);
}

/// Goes through a shader word by word. `in` and `out` also mark a function's parameters, so the
/// preprocessor cannot do this: only those outside all brackets are rewritten.
class Rewriter {
public:
    Rewriter(Stage stage, const Caps& caps) : stage_(stage), caps_(&caps) {}

    std::string rewrite(std::string_view body) {
        std::string result;
        while (!body.empty()) {
            const std::string_view token = body.substr(0, token_length(body));
            body.remove_prefix(token.size());
            if (is_word_letter(token.front())) {
                result += rewrite_word(token);
                before_last_ = std::exchange(last_word_, token);
            } else {
                depth_ +=
                    (token == "(" || token == "{" ? 1 : 0) - (token == ")" || token == "}" ? 1 : 0);
                result += token;
            }
        }
        return result;
    }

    /// The name of the fragment shader's output, if it has one.
    [[nodiscard]] std::string_view color_output() const { return color_output_; }

private:
    std::string_view rewrite_word(std::string_view word) {
        if (word == "gl_InstanceID" && !caps_->is_native(Feature::instancing)) {
            return instance_uniform;
        }
        if (word == "gl_FragCoord") {
            return "mingl_pixel";
        }
        if (word == "__VERSION__" && caps_->api == Api::gles) {
            return "mingl_version";
        }
        if (depth_ > 0) {
            return word;
        }
        if (stage_ == Stage::fragment && before_last_ == "out") {
            if (last_word_ != "vec4" || (!color_output_.empty() && color_output_ != word)) {
                xcore::reject("the output ", word,
                              " is not allowed: a fragment shader has one, and it is a vec4");
            }
            color_output_ = word;
        }
        if (word == "main") {
            return "mingl_main";
        }
        if (caps_->tier == Tier::gl3 || (word != "in" && word != "out")) {
            return word;
        }
        if (stage_ == Stage::vertex) {
            return word == "in" ? "attribute" : "varying";
        }
        return word == "in" ? "varying" : "";
    }

    Stage stage_;
    const Caps* caps_;
    int depth_ = 0;
    std::string_view last_word_;
    std::string_view before_last_;
    std::string_view color_output_;
};

std::string header_for(const ShaderText& shader, Stage stage,
                       const std::vector<std::string>& defines, const Caps& caps) {
    const char* old_version = caps.version >= 21 ? "120" : "110";
    const char* new_version = caps.api == Api::gles ? "300 es" : "330 core";
    std::string header =
        concat("#version ", caps.tier == Tier::gl3 ? new_version : old_version, "\n",
               shader.extensions(), caps.api == Api::gles ? es_defaults : "");
    for (const std::string& define : defines) {
        header += concat("#define ", define, "\n");
    }
    if (caps.tier != Tier::gl3) {
        header += old_types;
    }
    if (stage == Stage::fragment) {
        header += pixel_place;
    }
    if (stage == Stage::vertex && !caps.is_native(Feature::instancing)) {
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
    const std::string main =
        stage == Stage::fragment ? fragment_main(rewriter.color_output(), caps) : vertex_main(caps);
    return {header + body + main, static_cast<std::size_t>(std::ranges::count(header, '\n'))};
}

}  // namespace mingl::detail
