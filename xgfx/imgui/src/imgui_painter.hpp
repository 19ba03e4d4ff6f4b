#pragma once

#include <mingl/pass.hpp>

#include "imgui_font.hpp"

namespace xgfx::detail {

/// Draws ImGui's lists through mingl, with a program or without.
class ImGuiPainter {
public:
    explicit ImGuiPainter(mingl::Device& device);

    void draw(const ImDrawData& data, ImGuiFont& font);

private:
    struct Batch {
        mingl::Rect clip;
        const mingl::Texture* texture;
        bool is_text;  // Its UVs are in texels.
        std::size_t first;
        std::size_t count = 0;
    };

    void add_command(const ImDrawList& list, const ImDrawCmd& command, const mingl::Rect& clip,
                     ImGuiFont& font);
    void draw_batch(const Batch& batch);

    mingl::Device* device_;
    mingl::VertexBuffer vertex_buffer_;
    mingl::IndexBuffer index_buffer_;
    mingl::Mesh mesh_;
    std::optional<mingl::Program> program_;
    std::vector<ImDrawVert> vertices_;
    std::vector<std::uint32_t> indices_;
    std::vector<Batch> batches_;
};

}  // namespace xgfx::detail
