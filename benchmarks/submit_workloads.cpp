// The same 32,768 meshes, handed to the driver in each of the ways that mingl has.

#include <xgfx/xgfx.hpp>

#include "workload.hpp"

#include <memory>

namespace bench {
namespace {

using mingl::Attribute;
using mingl::Feature;

struct Way {
    const char* name;
    std::optional<Feature> needs;  // Natively.
    std::vector<Feature> hidden;
};

std::vector<Way> ways() {
    return {{"client_arrays", std::nullopt, {Feature::vertex_buffers}},
            {"vbo", Feature::vertex_buffers, {Feature::vertex_arrays, Feature::instancing}},
            {"vao", Feature::vertex_arrays, {Feature::instancing}},
            {"instanced", Feature::instancing, {}}};
}

constexpr const char* vertex_shader = R"(
uniform mat4 u_view_projection;
in vec3 a_position;
in vec3 a_normal;
in vec4 a_custom0;
in vec4 a_custom1;
in vec4 a_custom2;
out float v_light;
void main() {
    vec4 point = vec4(a_position, 1.0);
    gl_Position = u_view_projection * vec4(dot(a_custom0, point), dot(a_custom1, point), dot(a_custom2, point), 1.0);
    v_light = 0.2 + 0.8 * max(a_normal.z, 0.0);
})";

constexpr const char* fragment_shader = R"(
in float v_light;
out vec4 o_color;
void main() {
    o_color = vec4(vec3(v_light), 1.0);
})";

/// Where instancing is hidden, mingl makes one draw for each mesh.
class Submitter {
public:
    Submitter(const Way& way, const xgfx::Tile& tile)
        : window_({.size = {800, 600}, .headless = true, .device = {.hidden = way.hidden}}) {
        positions_.load(xcore::bytes_of(tile.positions));
        normals_.load(xcore::bytes_of(tile.normals));
        indices_.load(std::vector<std::uint16_t>(tile.indices.begin(), tile.indices.end()));
        for (int index = 0; index < 32 * 32 * 32; ++index) {
            const glm::ivec3 cell(index % 32, index / 32 % 32, index / 32 / 32);
            matrices_.push_back(xcore::to_affine(xcore::Transform{.position = 2 * cell - 31}));
        }
        if (device().caps().has(Feature::shaders)) {
            program_ = mingl::Program(device(),
                                      {.vertex = {vertex_shader}, .fragment = {fragment_shader}});
        }
    }

    [[nodiscard]] mingl::Device& device() { return window_.device(); }

    void run_frame() {
        const xgfx::Camera camera{
            .position = {0, 0, 100}, .field_of_view = glm::radians(60.0F), .near_plane = 0.5F};
        const glm::mat4 projection = camera.projection_matrix(4.0F / 3.0F);
        const std::array<mingl::Uniform, 1> uniforms{
            {{"u_view_projection", projection * camera.view_matrix()}}};
        const mingl::VertexStream stream{
            &instances_,
            {{Attribute::custom0, 4}, {Attribute::custom1, 4}, {Attribute::custom2, 4}}};
        const mingl::DrawOptions options{.uniforms = uniforms,
                                         .instances = {&stream, 0, matrices_.size()}};

        static_cast<void>(window_.next_frame());
        instances_.load(xcore::bytes_of(matrices_));
        mingl::Pass pass(device());
        if (program_) {
            pass.draw(*program_, mesh_, options);
        } else {
            const std::array<mingl::FixedLight, 1> lights{{{{0, 0, 1}, glm::vec3(0.8F)}}};
            pass.draw({.projection = projection,
                       .view = camera.view_matrix(),
                       .lighting = {{glm::vec3(0.2F), lights}}},
                      mesh_, options);
        }
        device().finish();
    }

private:
    mingl::Window window_;
    mingl::VertexBuffer positions_{device()};
    mingl::VertexBuffer normals_{device()};
    mingl::VertexBuffer instances_{device(), mingl::Usage::streamed};
    mingl::IndexBuffer indices_{device()};
    mingl::Mesh mesh_{
        device(),
        {{{&positions_, {{Attribute::position, 3}}}, {&normals_, {{Attribute::normal, 3}}}},
         &indices_}};
    std::optional<mingl::Program> program_;
    std::vector<xcore::Affine> matrices_;
};

std::vector<Way> ways_of_this_driver() {
    const mingl::Caps caps = mingl::Window({.size = {1, 1}, .headless = true}).device().caps();
    std::vector<Way> found = ways();
    std::erase_if(found,
                  [&caps](const Way& way) { return way.needs && !caps.is_native(*way.needs); });
    return found;
}

std::string check(const std::vector<Way>& available, const xgfx::Tile& tile) {
    mingl::Image first;
    std::string found = "the same picture in";
    for (const Way& way : available) {
        Submitter submitter(way, tile);
        submitter.run_frame();
        const mingl::Image picture = submitter.device().read_pixels();
        first = first ? first : picture;
        const mingl::DeviceStats stats = submitter.device().stats();
        const bool shows_meshes = picture.pixel({0, 0}) != picture.pixel({408, 308});
        if (!shows_meshes || !std::ranges::equal(picture.pixels(), first.pixels()) ||
            stats.triangles != 32768 * tile.indices.size() / 3) {
            throw std::runtime_error(xcore::concat(way.name, " draws another picture"));
        }
        found += xcore::concat(" ", stats.draw_calls, " (", way.name, ")");
    }
    return found + " draw calls";
}

Workload workload(const char* name, const xgfx::Mesh& mesh, const std::vector<Way>& available) {
    const xgfx::Tile tile = mesh.tiles().front();
    Workload result{.name = name,
                    .contenders = {},
                    .check = [available, tile] { return check(available, tile); },
                    .rasterises = true};
    for (const Way& way : available) {
        result.contenders.push_back({way.name, [way, tile] {
                                         const auto submitter =
                                             std::make_shared<Submitter>(way, tile);
                                         submitter->run_frame();
                                         return Step([submitter] { submitter->run_frame(); });
                                     }});
    }
    return result;
}

}  // namespace

std::vector<Workload> submit_workloads() {
    const std::vector<Way> available = ways_of_this_driver();
    return {workload("submit/spheres", xgfx::sphere_mesh({.segments = 16, .rings = 13}), available),
            workload("submit/cubes", xgfx::box_mesh(), available)};
}

}  // namespace bench
