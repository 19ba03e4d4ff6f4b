// Hand-written GL for a scene of one mesh, which it draws with one instanced call.

#include "draw/raw_gl.hpp"

#include <numeric>

namespace bench {
namespace {

using namespace raw;

constexpr const char* vertex_source = R"(#version 330 core
uniform mat4 view_projection;
uniform vec4 colors[16];
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in mat3x4 world;
layout(location = 5) in float material;
out vec3 world_normal;
flat out vec4 surface;
void main() {
    gl_Position = view_projection * vec4(vec4(position, 1.0) * world, 1.0);
    world_normal = vec4(normal, 0.0) * world;
    surface = colors[int(material)];
})";

constexpr const char* fragment_source = R"(#version 330 core
uniform vec3 to_sun;
in vec3 world_normal;
flat in vec4 surface;
out vec4 color;
void main() {
    color = surface * vec4(vec3(0.2 + 0.75 * max(dot(normalize(world_normal), to_sun), 0.0)), 1.0);
})";

template <typename Item>
void stream(GLuint buffer, const std::vector<Item>& items, std::size_t count) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(count * sizeof(Item)), items.data(),
                 GL_STREAM_DRAW);
}

class RawContender final : public GlContender {
public:
    RawContender(const SceneDesc& desc, bool uploads_once)
        : GlContender(desc),
          uploads_once_(uploads_once),
          worlds_(wanted().homes.size()),
          materials_(worlds_.size()) {
        set_up_program();
        set_up_arrays();
        for (const DrawScene::Motion& motion : wanted().motions) {
            motions_.push_back(
                desc.moving ? xcore::to_affine(xcore::Transform{motion.offset, motion.rotation})
                            : xcore::Affine());
        }
        if (desc.blended) {
            glEnable(GL_BLEND);
            glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
            spare_.resize(worlds_.size());
        }
    }

private:
    void set_up_program() {
        const GLuint program = make_program(vertex_source, fragment_source);
        glUseProgram(program);
        view_projection_ = glGetUniformLocation(program, "view_projection");
        const glm::vec3 to_sun = -wanted().environment.sun.direction;
        glUniform3fv(glGetUniformLocation(program, "to_sun"), 1, &to_sun.x);
        for (int index = 0; index < wanted().materials; ++index) {
            glUniform4fv(glGetUniformLocation(program, "colors") + index, 1,
                         &wanted().surfaces[index].color.x);
        }
    }

    void set_up_arrays() {
        bind_tile(wanted().tile());
        world_buffer_ = bind_new_buffer(GL_ARRAY_BUFFER, {});
        for (GLuint row = 0; row < 3; ++row) {
            point_attribute(2 + row, 4, sizeof(xcore::Affine), row * sizeof(glm::vec4), 1);
        }
        if (wanted().materials > 1) {
            material_buffer_ = bind_new_buffer(GL_ARRAY_BUFFER, {});
            point_attribute(5, 1, 0, 0, 1);
        }
    }

    template <bool WithMaterials>
    std::size_t cull(const xcore::Frustum frustum, std::size_t frame) {
        const float radius = wanted().shape == Shape::cube ? 0.87F : 0.5F;
        const std::span<const glm::vec3> homes = wanted().homes;
        std::size_t count = 0;
        for (std::size_t index = 0; index < homes.size(); ++index) {
            const xcore::Affine& motion = motions_[(index + frame) % wanted().motions.size()];
            const float x = homes[index].x + motion.rows[0].w;
            const float y = homes[index].y + motion.rows[1].w;
            const float z = homes[index].z + motion.rows[2].w;
            if (!sees(frustum, x, y, z, radius)) {
                continue;
            }
            xcore::Affine& world = worlds_[count];
            world = motion;
            world.rows[0].w = x;
            world.rows[1].w = y;
            world.rows[2].w = z;
            if constexpr (WithMaterials) {
                materials_[count] = wanted().material_of[index];
            }
            ++count;
        }
        return count;
    }

    // A radix sort on 16 bits of depth.
    void sort_back_to_front(const xgfx::Camera& camera, std::size_t count) {
        const float scale = 65535.0F / (camera.far_plane + 2.0F);
        const float farthest = camera.position.z - camera.far_plane - 1.0F;
        for (const int shift : {0, 8}) {
            const auto digit = [=](const xcore::Affine& world) {
                return static_cast<int>((world.rows[2].w - farthest) * scale) >> shift & 255;
            };
            std::array<std::uint32_t, 256> starts{};
            for (const xcore::Affine& world : std::span(worlds_).first(count)) {
                ++starts[digit(world)];
            }
            std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
            for (const xcore::Affine& world : std::span(worlds_).first(count)) {
                spare_[starts[digit(world)]++] = world;
            }
            worlds_.swap(spare_);
        }
    }

    std::size_t upload(const xgfx::Camera& camera, std::size_t frame) {
        const xcore::Frustum frustum = camera.frustum(picture_aspect);
        const std::size_t count =
            material_buffer_ != 0 ? cull<true>(frustum, frame) : cull<false>(frustum, frame);
        if (wanted().blended) {
            sort_back_to_front(camera, count);
        }
        stream(world_buffer_, worlds_, count);
        if (material_buffer_ != 0) {
            stream(material_buffer_, materials_, count);
        }
        return count;
    }

    void draw(std::size_t frame, float /*seconds*/) override {
        const xgfx::Camera camera = wanted().camera(frame);
        if (!uploads_once_ || count_ == 0) {
            count_ = upload(camera, frame);
        }
        const glm::mat4 view_projection =
            camera.projection_matrix(picture_aspect) * camera.view_matrix();
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glUniformMatrix4fv(view_projection_, 1, GL_FALSE, &view_projection[0].x);
        glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(wanted().tile().indices.size()),
                                GL_UNSIGNED_INT, nullptr, static_cast<GLsizei>(count_));
    }

    bool uploads_once_;
    std::size_t count_ = 0;
    std::vector<xcore::Affine> motions_;
    std::vector<xcore::Affine> worlds_;
    std::vector<xcore::Affine> spare_;
    std::vector<float> materials_;
    GLuint world_buffer_ = 0;
    GLuint material_buffer_ = 0;
    GLint view_projection_ = -1;
};

}  // namespace

std::shared_ptr<DrawContender> make_raw_contender(const SceneDesc& desc) {
    return std::make_shared<RawContender>(desc, false);
}

std::shared_ptr<DrawContender> make_raw_static_contender(const SceneDesc& desc) {
    return std::make_shared<RawContender>(desc, true);
}

}  // namespace bench
