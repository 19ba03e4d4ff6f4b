#include "imgui_painter.hpp"

namespace xgfx::detail {
namespace {

constexpr const char* vertex_shader =
#include "imgui.vert.glsl.inc"
    ;
constexpr const char* fragment_shader =
#include "imgui.frag.glsl.inc"
    ;

mingl::VertexFormat vertex_format() {
    static_assert(sizeof(ImDrawVert) == 20);
    return {{mingl::Attribute::position, 2},
            {mingl::Attribute::uv0, 2},
            {mingl::Attribute::color, 4, mingl::Scalar::unorm8}};
}

mingl::Rect pixels_in(const ImVec4& clip, const ImVec2& display) {
    const glm::vec2 size(display.x, display.y);
    const glm::ivec2 first(glm::clamp({clip.x, clip.y}, glm::vec2(0.0F), size));
    const glm::ivec2 end(glm::clamp({clip.z, clip.w}, glm::vec2(0.0F), size));
    return {first, end - first};
}

}  // namespace

ImGuiPainter::ImGuiPainter(mingl::Device& device)
    : device_(&device),
      vertex_buffer_(device, mingl::Usage::streamed),
      index_buffer_(device, mingl::Usage::streamed),
      mesh_(device, {.streams = {{&vertex_buffer_, vertex_format()}}, .indices = &index_buffer_}) {}

void ImGuiPainter::draw(const ImDrawData& data, ImGuiFont& font) {
    vertices_.clear();
    indices_.clear();
    batches_.clear();
    for (int index = 0; index < data.CmdListsCount; ++index) {
        const ImDrawList& list = *data.CmdLists[index];
        vertices_.insert(vertices_.end(), list.VtxBuffer.begin(), list.VtxBuffer.end());
        for (const ImDrawCmd& command : list.CmdBuffer) {
            const mingl::Rect clip = pixels_in(command.ClipRect, data.DisplaySize);
            if (command.UserCallback == nullptr && clip.size.x > 0 && clip.size.y > 0) {
                add_command(list, command, clip, font);
            }
        }
    }
    if (indices_.empty()) {
        return;
    }
    if (!program_ && device_->caps().has(mingl::Feature::shaders)) {
        program_.emplace(*device_,
                         mingl::ProgramDesc{.vertex = {vertex_shader, "imgui.vert.glsl"},
                                            .fragment = {fragment_shader, "imgui.frag.glsl"}});
    }
    font.atlas().upload();
    vertex_buffer_.load(xcore::bytes_of(vertices_));
    index_buffer_.load(indices_);
    for (const Batch& batch : batches_) {
        draw_batch(batch);
    }
    font.atlas().trim();
}

// The list's vertices are the last that were added. Text and fills have no texture of their own.
void ImGuiPainter::add_command(const ImDrawList& list, const ImDrawCmd& command,
                               const mingl::Rect& clip, ImGuiFont& font) {
    const auto base = static_cast<std::uint32_t>(vertices_.size()) -
                      static_cast<std::uint32_t>(list.VtxBuffer.Size) + command.VtxOffset;
    const bool is_text = command.TextureId == nullptr;
    const mingl::Texture* texture =
        is_text ? &font.atlas().solid() : static_cast<const mingl::Texture*>(command.TextureId);
    const ImDrawIdx* next = list.IdxBuffer.Data + command.IdxOffset;
    const ImDrawIdx* const end = next + command.ElemCount;
    while (next < end) {
        ImDrawVert* first = &vertices_[base + *next];
        const bool is_glyph = is_text && ImGuiFont::is_coded(*first);
        const std::span<const ImDrawIdx> corners(next, is_glyph ? 6 : 3);
        next += corners.size();
        if (is_glyph) {
            const mingl::Texture* page = font.decode(std::span<ImDrawVert, 4>(first, 4));
            if (page == nullptr) {
                continue;
            }
            texture = page;
        }
        if (batches_.empty() || batches_.back().texture != texture ||
            batches_.back().clip != clip) {
            batches_.push_back({clip, texture, is_text, indices_.size()});
        }
        batches_.back().count += corners.size();
        for (const ImDrawIdx corner : corners) {
            indices_.push_back(base + corner);
        }
    }
}

// The viewport does the clipping.
void ImGuiPainter::draw_batch(const Batch& batch) {
    mingl::Pass pass(*device_,
                     {.clear_color = std::nullopt, .clear_depth = false, .viewport = batch.clip});
    const glm::vec2 scale = glm::vec2(2.0F, -2.0F) / glm::vec2(batch.clip.size);
    glm::mat4 projection(1.0F);
    projection[0].x = scale.x;
    projection[1].y = scale.y;
    projection[3] = {glm::vec2(-1.0F, 1.0F) - glm::vec2(batch.clip.position) * scale, 0.0F, 1.0F};
    const glm::vec2 uv_scale =
        batch.is_text ? 1.0F / glm::vec2(batch.texture->size()) : glm::vec2(1.0F);
    const mingl::Sampled map{batch.texture,
                             {.wrap_u = mingl::Wrap::clamp, .wrap_v = mingl::Wrap::clamp}};
    const bool mixes_light = device_->caps().is_native(mingl::Feature::srgb_framebuffer);
    const std::array<mingl::Uniform, 4> uniforms{{{"u_projection", projection},
                                                  {"u_uv_scale", uv_scale},
                                                  {"u_mixes_light", mixes_light ? 1.0F : 0.0F},
                                                  {"u_map", map}}};
    const mingl::DrawOptions options{.uniforms = uniforms,
                                     .state = {.depth_test = mingl::DepthTest::off,
                                               .depth_write = false,
                                               .blend = mingl::Blend::alpha,
                                               .cull = mingl::Cull::none},
                                     .first = batch.first,
                                     .count = batch.count};
    if (program_) {
        pass.draw(*program_, mesh_, options);
        return;
    }
    glm::mat3 uv_transform(1.0F);
    uv_transform[0].x = uv_scale.x;
    uv_transform[1].y = uv_scale.y;
    pass.draw({.projection = projection, .texture = map, .uv_transform = uv_transform}, mesh_,
              options);
}

}  // namespace xgfx::detail
