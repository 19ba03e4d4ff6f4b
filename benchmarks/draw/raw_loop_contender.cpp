// Hand-written GL for a scene of many meshes and materials under a sun with shadows. All meshes
// share one set of buffers, and the objects are sorted by texture.

#include "draw/peer_batches.hpp"
#include "draw/peer_shading.hpp"
#include "draw/raw_gl.hpp"

namespace bench {
namespace {

using namespace raw;

constexpr const char* loop_vertex_source = R"(#version 330 core
uniform mat4 view_projection;
uniform vec4 object[2];  // Its position and its colour.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texture_place;
layout(location = 3) in vec4 vertex_color;
out vec3 world_position;
out vec3 world_normal;
out vec2 uv;
out vec4 tint;
void main() {
    world_position = position + object[0].xyz;
    gl_Position = view_projection * vec4(world_position, 1.0);
    world_normal = normal;
    uv = texture_place;
    tint = vertex_color * object[1];
})";

GLuint bind_new_texture(GLint format, glm::ivec2 size, GLenum channels, const void* pixels) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, size.x, size.y, 0, channels, GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    return texture;
}

GLuint bind_new_color_map(const mingl::Image& image) {
    const GLuint texture =
        bind_new_texture(GL_SRGB8_ALPHA8, image.size(), GL_RGBA, image.pixels().data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT,
                    xgfx::TextureSlot().sampler.anisotropy);
    return texture;
}

class RawLoopContender final : public GlContender {
public:
    RawLoopContender(const SceneDesc& desc, bool merges) : GlContender(desc) {
        glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &screen_);
        add_objects(merges);
        add_shadow_map();
        glUseProgram(shaded_.name);
        glUniform1i(glGetUniformLocation(shaded_.name, "shadow_map"), 1);
        glPolygonOffset(shadow_bias, shadow_bias);
    }

private:
    struct Program {
        GLuint name;
        GLint view_projection = glGetUniformLocation(name, "view_projection");
        GLint object = glGetUniformLocation(name, "object");
        GLint cascades = glGetUniformLocation(name, "cascades");
        GLint cascade_texels = glGetUniformLocation(name, "cascade_texels");
    };

    struct Draw {
        std::array<glm::vec4, 2> object;  // The position's W is a radius.
        GLuint texture;
        std::size_t first_index;
        std::size_t index_count;
    };

    // Merging leaves one draw for each texture.
    void add_objects(bool merges) {
        xgfx::Tile all;
        std::map<std::size_t, std::size_t> mesh_starts;
        const Cell world = cells_of(wanted(), Sharing::texture, false).front();
        for (const auto& [material, objects] : world.batches) {
            const mingl::Image& image = wanted().surfaces[material].color_map.image;
            const GLuint texture = image ? bind_new_color_map(image) : 0;
            if (merges) {
                const xgfx::Tile batch = merged(wanted(), objects);
                draws_.push_back({{glm::vec4(0, 0, 0, FLT_MAX), glm::vec4(1.0F)},
                                  texture,
                                  all.indices.size(),
                                  batch.indices.size()});
                append(all, batch);
                all.colors.insert(all.colors.end(), batch.colors.begin(), batch.colors.end());
                continue;
            }
            for (const std::size_t object : objects) {
                const std::size_t mesh = wanted().mesh_of[object];
                const auto [start, is_new] = mesh_starts.try_emplace(mesh, all.indices.size());
                if (is_new) {
                    append(all, wanted().tile(mesh));
                }
                draws_.push_back({{glm::vec4(wanted().homes[object], 0.8F),
                                   wanted().surfaces[wanted().material_of[object]].color},
                                  texture,
                                  start->second,
                                  wanted().tile(mesh).indices.size()});
            }
        }
        all.colors.resize(all.positions.size(), glm::vec4(1.0F));
        bind_tile(all);
        bind_new_buffer(GL_ARRAY_BUFFER, xcore::bytes_of(all.uv0));
        point_attribute(2, 2, 0, 0, 0);
        bind_new_buffer(GL_ARRAY_BUFFER, xcore::bytes_of(all.colors));
        point_attribute(3, 4, 0, 0, 0);
        casters_ = draws_;
        if (merges) {
            casters_.resize(1);
            casters_.front().index_count = all.indices.size();
        }
    }

    void add_shadow_map() {
        glActiveTexture(GL_TEXTURE1);
        const GLuint map = bind_new_texture(GL_DEPTH_COMPONENT24, glm::ivec2(shadow_map_size),
                                            GL_DEPTH_COMPONENT, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glActiveTexture(GL_TEXTURE0);
        glGenFramebuffers(1, &shadow_target_);
        glBindFramebuffer(GL_FRAMEBUFFER, shadow_target_);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, map, 0);
        glDrawBuffer(GL_NONE);
    }

    static void draw_pass(const Program& program, const glm::mat4& view_projection,
                          std::span<const Draw> draws, bool shades) {
        const xcore::Frustum frustum = xcore::Frustum::from_matrix(view_projection);
        glUniformMatrix4fv(program.view_projection, 1, GL_FALSE, &view_projection[0].x);
        GLuint bound = 0;
        for (const Draw& each : draws) {
            const glm::vec4& ball = each.object[0];
            if (!sees(frustum, ball.x, ball.y, ball.z, ball.w)) {
                continue;
            }
            if (shades && std::exchange(bound, each.texture) != each.texture) {
                glBindTexture(GL_TEXTURE_2D, each.texture);
            }
            glUniform4fv(program.object, shades ? 2 : 1, &ball.x);
            glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(each.index_count), GL_UNSIGNED_INT,
                           buffer_offset(each.first_index * sizeof(std::uint32_t)));
        }
    }

    void draw(std::size_t frame, float /*seconds*/) override {
        const xgfx::Camera camera = wanted().camera(frame);
        const Shadows shadows = shadows_for(wanted(), camera);
        glBindFramebuffer(GL_FRAMEBUFFER, shadow_target_);
        glClear(GL_DEPTH_BUFFER_BIT);
        glUseProgram(depth_.name);
        glDisable(GL_CULL_FACE);
        glEnable(GL_POLYGON_OFFSET_FILL);
        for (std::size_t index = 0; index < shadows.count; ++index) {
            const mingl::Rect& area = shadows.cascades.at(index).area;
            glViewport(area.position.x, area.position.y, area.size.x, area.size.y);
            draw_pass(depth_, shadows.matrices.at(index), casters_, false);
        }

        glBindFramebuffer(GL_FRAMEBUFFER, screen_);
        glViewport(0, 0, picture_size.x, picture_size.y);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glUseProgram(shaded_.name);
        glEnable(GL_CULL_FACE);
        glDisable(GL_POLYGON_OFFSET_FILL);
        glUniformMatrix4fv(shaded_.cascades, 4, GL_FALSE, &shadows.matrices[0][0].x);
        glUniform4fv(shaded_.cascade_texels, 1, &shadows.texels.x);
        draw_pass(shaded_, camera.projection_matrix(picture_aspect) * camera.view_matrix(), draws_,
                  true);
    }

    Program shaded_{
        make_program(loop_vertex_source, fragment_shader(wanted(), wanted().textures > 0).c_str())};
    Program depth_{make_program(loop_vertex_source, "#version 330 core\nvoid main() {}")};
    std::vector<Draw> draws_;
    std::vector<Draw> casters_;
    GLint screen_ = 0;
    GLuint shadow_target_ = 0;
};

}  // namespace

std::shared_ptr<DrawContender> make_raw_loop_contender(const SceneDesc& desc) {
    return std::make_shared<RawLoopContender>(desc, false);
}

std::shared_ptr<DrawContender> make_raw_merged_contender(const SceneDesc& desc) {
    return std::make_shared<RawLoopContender>(desc, true);
}

}  // namespace bench
