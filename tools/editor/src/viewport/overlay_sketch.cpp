#include "viewport/overlay_sketch.hpp"

namespace xeditor {

void OverlaySketch::line(const glm::vec3& from, const glm::vec3& to, const Pen& pen) {
    if (const auto ends = view.pixels_of(from, to)) {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.PathLineTo(to_imgui((*ends)[0]));
        list.PathLineTo(to_imgui((*ends)[1]));
        list.PathStroke(faded(rgb(pen.color), pen.alpha), 0, pen.width * view.font_size() / 16.0F);
    }
}

void OverlaySketch::point(const glm::vec3& position, const Pen& pen) {
    if (const auto pixel = view.pixel_of(position)) {
        ImGui::GetWindowDrawList()->AddCircleFilled(to_imgui(*pixel),
                                                    pen.width * view.font_size() / 32.0F,
                                                    faded(rgb(pen.color), pen.alpha));
    }
}

// Its edges are hard, since smooth ones would show as seams between the triangles of a face.
void OverlaySketch::triangle(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c,
                             const Pen& pen) {
    const auto first = view.pixel_of(a);
    const auto second = view.pixel_of(b);
    const auto third = view.pixel_of(c);
    if (first && second && third) {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const ImDrawListFlags flags = list.Flags;
        list.Flags &= ~ImDrawListFlags_AntiAliasedFill;
        list.AddTriangleFilled(to_imgui(*first), to_imgui(*second), to_imgui(*third),
                               faded(rgb(pen.color), pen.alpha));
        list.Flags = flags;
    }
}

void fill_polygon(std::span<const glm::vec2> corners, ImU32 color) {
    float area = 0.0F;
    for (std::size_t index = 2; index < corners.size(); ++index) {
        const glm::vec2 from = corners[index - 1] - corners[0];
        const glm::vec2 to = corners[index] - corners[0];
        area += from.x * to.y - from.y * to.x;
    }
    // ImGui smooths the edges only of what winds clockwise.
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (std::size_t index = 0; index < corners.size(); ++index) {
        list.PathLineTo(to_imgui(corners[area > 0.0F ? index : corners.size() - 1 - index]));
    }
    list.PathFillConvex(color);
}

void draw_caption(glm::vec2 top_left, const std::string& text) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const glm::vec2 padding(em(0.5F), em(0.2F));
    const glm::vec2 size = to_glm(ImGui::CalcTextSize(text.c_str())) + padding * 2.0F;
    list.AddRectFilled(to_imgui(top_left), to_imgui(top_left + size),
                       faded(colors::backdrop, 0.85F), em(0.3F));
    list.AddText(to_imgui(glm::floor(top_left + padding)), colors::text, text.c_str());
}

}  // namespace xeditor
