// Depth and compressed formats cannot be read from a framebuffer in OpenGL ES, and floats only with
// an extension, but a shader can read them all. Each draw here spells out the bits of one channel
// in the four bytes of an RGBA8 pixel.

#include "objects/texture_readback.hpp"

#include "image/pixel_layout.hpp"
#include "shaders/dialect.hpp"
#include "shaders/linker.hpp"

namespace mingl::detail {
namespace {

constexpr const char* readback_vertex = R"(out vec2 v_place;
void main() {
    v_place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(v_place, 0, 1);
})";

constexpr const char* readback_fragment = R"(in vec2 v_place;
out vec4 o_bytes;
uniform int u_channel;
#if CUBE
uniform samplerCube u_texture;
vec4 texel() {
    float s = v_place.x, t = v_place.y;
    vec3 ways[6] = vec3[](vec3(1, -t, -s), vec3(-1, -t, s), vec3(s, 1, t),
                          vec3(s, -1, -t), vec3(s, -t, 1), vec3(-s, -t, -1));
    return textureLod(u_texture, ways[FACE], 0.0);
}
#else
uniform sampler2D u_texture;
vec4 texel() { return textureLod(u_texture, v_place * 0.5 + 0.5, 0.0); }
#endif
void main() {
    float value = texel()[u_channel];
    if (SRGB == 1 && u_channel < 3) {
        value = value < 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1.0 / 2.4) - 0.055;
    }
    o_bytes = vec4(uvec4(floatBitsToUint(value)) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
})";

/// A program and a framebuffer that last for one reading.
struct ReadbackObjects {
    ReadbackObjects(StateCache& given, glm::ivec2 size) : cache(&given) {
        glGenRenderbuffers(1, &renderbuffer);
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, size.x, size.y);
        glGenFramebuffers(1, &framebuffer);
        cache->bind_framebuffer(framebuffer);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                  renderbuffer);
    }
    ReadbackObjects(const ReadbackObjects&) = delete;
    ReadbackObjects& operator=(const ReadbackObjects&) = delete;

    ~ReadbackObjects() {
        cache->delete_program(program);
        cache->delete_framebuffer(framebuffer);
        glDeleteRenderbuffers(1, &renderbuffer);
    }

    StateCache* cache;
    GLuint program = glCreateProgram();
    GLuint renderbuffer = 0;
    GLuint framebuffer = 0;
};

}  // namespace

Image read_by_drawing(DeviceState& device, TextureState& texture, int face, int level) {
    const glm::ivec2 size = level_size(texture.storage().size, level);
    StateCache& cache = device.activate_target(nullptr);
    const ReadbackObjects objects(cache, size);
    link_program(
        objects.program, ProgramText({{readback_vertex}, {readback_fragment}}),
        {texture.is_cube() ? "CUBE 1" : "CUBE 0",
         is_srgb(texture.storage().format) ? "SRGB 1" : "SRGB 0", xcore::concat("FACE ", face)},
        device.caps(), device.stats);
    cache.use_program(objects.program);
    glUniform1f(glGetUniformLocation(objects.program, flip_uniform), 1.0F);
    texture.bind(cache, 0, {Filter::nearest, Filter::nearest, false, Wrap::clamp, Wrap::clamp},
                 level);
    cache.bind_no_arrays();
    cache.set_viewport({.size = size});
    cache.set_render_state({.cull = Cull::none});

    std::vector<std::uint8_t> bytes(byte_size(PixelFormat::rgba8, size));
    std::vector<glm::uvec4> bits(bytes.size() / 4);
    for (int channel = 0; channel < 4; ++channel) {
        glUniform1i(glGetUniformLocation(objects.program, "u_channel"), channel);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, bytes.data());
        for (std::size_t index = 0; index < bytes.size(); ++index) {
            bits[index / 4][channel] |= unsigned{bytes[index]} << (8 * (index % 4));
        }
    }
    const xcore::ByteView floats = xcore::bytes_of(bits);
    return {size, PixelFormat::rgba32f, {floats.begin(), floats.end()}};
}

}  // namespace mingl::detail
