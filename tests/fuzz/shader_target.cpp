// An input is several texts with form feeds between them: a shader, its includes "a", "b" and "c",
// and what a driver said of it. None of them has a file, so no include reaches the disk.

#include <xcore/error.hpp>

#include "fuzz/target.hpp"
#include "shaders/dialect.hpp"

namespace fuzz {
namespace {

using mingl::detail::ShaderText;
using mingl::detail::Stage;

std::string take_text(std::string_view& rest) {
    const std::string_view text = rest.substr(0, rest.find('\f'));
    rest.remove_prefix(std::min(text.size() + 1, rest.size()));
    return std::string(text);
}

void check_translation(const ShaderText& shader, Stage stage, mingl::Tier tier,
                       std::string_view log) {
    const auto lines_in = [](std::string_view text) {
        return static_cast<std::size_t>(std::ranges::count(text, '\n'));
    };
    const mingl::detail::DriverSource source = translate(shader, stage, {}, {.tier = tier});
    require(source.text.starts_with("#version"), "a translation starts with its version");
    require(lines_in(source.text) > source.header_lines + lines_in(shader.body()),
            "a translation keeps every line");
    static_cast<void>(shader.locate_messages(log, source.header_lines));
}

bool run(xcore::ByteView input) {
    std::string_view rest = xcore::text_of(input);
    const mingl::ShaderSource main{take_text(rest), "main"};
    const std::vector<mingl::ShaderSource> includes{
        {take_text(rest), "a"}, {take_text(rest), "b"}, {take_text(rest), "c"}};
    try {
        const ShaderText shader(main, includes);
        check_translation(shader, Stage::vertex, mingl::Tier::gl2, rest);
        check_translation(shader, Stage::fragment, mingl::Tier::gl2, rest);
        check_translation(shader, Stage::fragment, mingl::Tier::gl3, rest);
    } catch (const xcore::Error&) {
        return false;
    }
    return true;
}

std::vector<xcore::Bytes> seeds() {
    return {
        to_bytes("#version 330\n#include \"a\"\n#include <c>\nin vec2 v_uv;\nout vec4 o_color;\n"
                 "void main() { o_color = shade(gl_FragCoord.xy); }\n\f"
                 "  # include \"b\"\r\nvec4 shade(in vec2 at) { return vec4(at, 0, 1); }\f"
                 "\xEF\xBB\xBF#extension GL_ARB_foo : enable\r/* #include \"b\"\n*/ // x\f"
                 "int number() { return gl_InstanceID; }\f"
                 "0:12(5): error: no\n0(3) : warning C1: no\nERROR: 0:7: no\n"),
        to_bytes("#include \"mingl/normal_map.glsl\"\n#include \"a\"\n\f"
                 "#include \"b\"\n#include \"b\"\n\f#include \"c\"\n#include \"c\"\n\fint x;")};
}

}  // namespace

Target shader_target() {
    return {run, seeds};
}

}  // namespace fuzz
