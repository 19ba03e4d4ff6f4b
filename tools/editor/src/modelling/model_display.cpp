// What the Model mode shows: the wires in the viewports, its toolbar and its hint.

#include <mingl/color.hpp>

#include "character/character_document.hpp"
#include "core/session.hpp"
#include "mesh/edits.hpp"
#include "modelling/picking.hpp"
#include "widgets/controls.hpp"
#include "widgets/object_panels.hpp"

namespace xeditor {

namespace {

constexpr std::uint32_t seam_color = 0x4C94F0;

// The swatches, in sRGB: greys, skins and furs, and two rows of hues.
constexpr std::array<std::uint32_t, 24> face_swatches{
    0xFFFFFF, 0xB8BCC4, 0x6B7078, 0x25272C, 0xF6D2B0, 0xD69A68, 0x9A6238, 0x5A3822,
    0xF28B82, 0xF8B26A, 0xFAE37D, 0xA8DB7E, 0x7AD6C8, 0x85B8F5, 0xB69CF0, 0xF2A0CC,
    0xC9372C, 0xE2761F, 0xE0B020, 0x4E9A3A, 0x1F8F86, 0x2F68C4, 0x6D48B8, 0xB83E82};

glm::vec3 converted(const glm::vec3& color, float (*convert)(float)) {
    return {convert(color.x), convert(color.y), convert(color.z)};
}

// Draws the list of one kind, on both sides of the mirror.
void draw_elements(Sketch& sketch, const PlacedMesh& placed, const Elements& elements,
                   ElementKind kind, const Pen& pen) {
    for (const std::vector<glm::vec3>& points : placed.sides) {
        if (kind == ElementKind::vertex) {
            for (const std::uint32_t vertex : elements.vertices) {
                sketch.point(points[vertex], pen);
            }
        } else if (kind == ElementKind::edge) {
            for (const Edge& edge : elements.edges) {
                sketch.line(points[edge.a], points[edge.b], pen);
            }
        } else {
            for (const std::uint32_t face : elements.faces) {
                for (const Triangle& at : placed.triangles_in(face)) {
                    sketch.triangle(points[at[0]], points[at[1]], points[at[2]], pen);
                }
            }
        }
    }
}

void draw_color_popup(ModelMode& mode) {
    glm::vec3 shown = converted(glm::vec3(mode.color), mingl::linear_to_srgb);
    ImGui::SetNextItemWidth(em(15.0F));
    bool is_changed =
        ImGui::ColorPicker3("##color", &shown.x,
                            ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                                ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions);
    const float gap = em(0.2F);
    const float side = (em(15.0F) - 7.0F * gap) / 8.0F;
    for (std::size_t index = 0; index < face_swatches.size(); ++index) {
        const ImVec4 swatch = ImGui::ColorConvertU32ToFloat4(rgb(face_swatches[index]));
        const std::string name = "swatch/" + std::to_string(index);
        if (index % 8 != 0) {
            ImGui::SameLine(0.0F, gap);
        }
        if (ImGui::ColorButton(name.c_str(), swatch, ImGuiColorEditFlags_NoTooltip, {side, side})) {
            shown = {swatch.x, swatch.y, swatch.z};
            is_changed = true;
            ImGui::CloseCurrentPopup();
        }
        mark(name);
    }
    if (is_changed && !mode.selected().faces.empty()) {
        mode.color = {converted(shown, mingl::srgb_to_linear), 1.0F};
        mode.character.edit("Colour faces");
        mode.change_faces([&mode](PolygonMesh& mesh, const Indices& faces) {
            color_faces(mesh, faces, mode.color);
        });
    }
}

std::string counted(std::size_t count, const char* one, const char* many) {
    return std::to_string(count) + " " + (count == 1 ? one : many);
}

}  // namespace

void ModelMode::draw_in_scene(Sketch& sketch) {
    if (!acts_on_elements()) {
        Mode::draw_in_scene(sketch);
    }
    if (!shows_elements()) {
        return;
    }
    const PlacedMesh& shown = placed();
    const PolygonMesh& edited = mesh();
    const float hidden = sees_through ? 0.5F : 0.0F;
    draw_elements(sketch, shown, selected(), ElementKind::face,
                  {view_color::active, 0.35F, 1.0F, hidden});
    for (std::size_t side = 0; side < shown.sides.size(); ++side) {
        const std::vector<glm::vec3>& points = shown.sides[side];
        const Pen wire{view_color::wire, side == 0 ? 0.8F : 0.4F, 1.2F, hidden};
        for (const HalfEdge& edge : shown.edges) {
            const bool is_seam = is_on_seam(edited, edge.from) && is_on_seam(edited, edge.to);
            sketch.line(points[edge.from], points[edge.to],
                        is_seam ? Pen{seam_color, 1.0F, 1.8F, hidden} : wire);
        }
        for (std::size_t at = 0; kind() == ElementKind::vertex && at < points.size(); ++at) {
            sketch.point(points[at], {view_color::wire, side == 0 ? 1.0F : 0.5F, 4.5F, hidden});
        }
    }
    // What is selected shows faintly through the mesh, so that none of it is a surprise.
    const float faint = std::max(hidden, 0.25F);
    // A dark rim makes it stand out on a mesh of its own colour.
    for (const auto& [tint, rim] :
         {std::pair{view_color::wire, 2.5F}, {view_color::selected, 0.0F}}) {
        const bool has_dots = kind() == ElementKind::vertex;
        draw_elements(sketch, shown, selected(), ElementKind::edge,
                      {tint, 1.0F, (has_dots ? 1.2F : 2.0F) + rim, rim > 0.0F ? hidden : faint});
        if (has_dots) {
            draw_elements(sketch, shown, selected(), kind(), {tint, 1.0F, 7.0F + rim, faint});
        }
    }
}

void ModelMode::draw_overlay(Sketch& sketch, const Pointer* pointer) {
    if (pointer != nullptr && shows_elements() && !character.is_editing()) {
        const Pen pen{view_color::hovered, kind() == ElementKind::face ? 0.18F : 1.0F,
                      kind() == ElementKind::vertex ? 9.0F : 3.0F, 1.0F};
        draw_elements(sketch, placed(), pick_element(*this, *pointer), kind(), pen);
    }
}

void ModelMode::draw_toolbar(PanelContext& /*context*/) {
    Session& session = character.session;
    tool_button(session, "mesh.by_vertex", Icon::vertex);
    tool_button(session, "mesh.by_edge", Icon::edge);
    tool_button(session, "mesh.by_face", Icon::face);
    tool_button(session, "mesh.by_object", Icon::prefab);
    tool_button(session, "mesh.see_through", Icon::xray);
    toolbar_separator();
    tool_button(session, "mesh.extrude", Icon::extrude);
    tool_button(session, "mesh.split", Icon::cut);
    tool_button(session, "mesh.loop_cut", Icon::split_right);
    tool_button(session, "mesh.weld", Icon::weld);
    if (button({.icon = Icon::palette,
                .tip = "Colour the selected faces",
                .is_enabled = !selected().faces.empty(),
                .is_flat = true})) {
        ImGui::OpenPopup("face color");
    }
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + em(0.3F)});
    if (ImGui::BeginPopup("face color")) {
        draw_color_popup(*this);
        ImGui::EndPopup();
    }
    ImGui::SameLine();
    tool_button(session, "mesh.project_uvs", Icon::uv);
    tool_button(session, "mesh.mirror", Icon::mirror, "Mirror");
}

std::string ModelMode::hint() {
    if (!target()) {
        return "There is no mesh yet. Choose a shape from the Add menu.";
    }
    if (!acts_on_elements() || character.is_editing()) {
        return {};
    }
    const Elements& chosen = selected();
    if (chosen.vertices.empty()) {
        return label_of(character, target()) + " has " +
               counted(mesh().vertices.size(), "vertex", "vertices") + " and " +
               counted(mesh().faces.size(), "face", "faces") +
               ". Click or drag to select. Shift adds, and a double click takes " +
               (kind() == ElementKind::edge ? "a loop." : "a whole piece.");
    }
    return "Selected: " + counted(chosen.vertices.size(), "vertex", "vertices") + ", " +
           counted(chosen.edges.size(), "edge", "edges") + ", " +
           counted(chosen.faces.size(), "face", "faces") +
           ". Drag a handle, or right-click for what can be done with them.";
}

std::vector<std::string> ModelMode::context_menu() {
    switch (acts_on_elements() ? kind() : ElementKind::object) {
    case ElementKind::vertex:
        return {"mesh.weld", "mesh.snap_together", "mesh.connect", "mesh.fill", "", "edit.delete"};
    case ElementKind::edge:
        return {"mesh.split", "mesh.loop_cut", "mesh.extrude", "mesh.fill", "mesh.weld",
                "",           "mesh.smooth",   "mesh.harden",  "",          "edit.delete"};
    case ElementKind::face:
        return {"mesh.extrude",
                "mesh.split",
                "mesh.weld",
                "",
                "mesh.color",
                "mesh.material",
                "mesh.project_uvs",
                "mesh.smooth",
                "mesh.harden",
                "mesh.flip",
                "",
                "edit.duplicate",
                "edit.delete"};
    default:
        return {"edit.duplicate", "edit.delete"};
    }
}

}  // namespace xeditor
