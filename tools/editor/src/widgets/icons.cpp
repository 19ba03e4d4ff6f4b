// An icon is a list of shapes on a grid of 24 by 24, with Y down. Each is a letter and its numbers:
//
//     L x y x y ...    lines             P x y x y ...    a closed outline
//     F x y x y ...    a convex fill     S x y x y ...    a faint convex fill
//     R x y x y        a rounded box     Q x y x y        a filled one
//     O x y r [r]      an ellipse        D x y r          a disc
//     A x y r from to  an arc, clockwise in degrees       B and four points: a Bezier curve

#include "widgets/icons.hpp"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <span>
#include <string_view>

namespace xeditor {
namespace {

constexpr auto icon_shapes = std::to_array<std::string_view>({
    /* none */ "",
    /* file */ "P5 3 14 3 19 8 19 21 5 21 L13 3 13 9 19 9",
    /* folder */ "P3 5 9 5 12 8 21 8 21 19 3 19",
    /* save */ "P4 4 17 4 20 7 20 20 4 20 L8 4 8 9 14 9 L8 20 8 14 16 14 16 20",
    /* undo */ "L9 4 4 9 9 14 L4 9 15 9 A15 14 5 270 450 L15 19 10 19",
    /* redo */ "L15 4 20 9 15 14 L20 9 9 9 A9 14 5 90 270 L9 19 14 19",
    /* search */ "O10 10 6 L15 15 21 21",
    /* settings */ "L3 7 21 7 L3 17 21 17 D9 7 3 D16 17 3",
    /* menu */ "L4 6 20 6 L4 12 20 12 L4 18 20 18",
    /* close */ "L7 7 17 17 L17 7 7 17",
    /* add */ "L12 5 12 19 L5 12 19 12",
    /* remove */ "L5 12 19 12",
    /* check */ "L5 13 10 18 20 7",
    /* trash */ "L4 7 20 7 L9 7 9 3 15 3 15 7 L6 7 7 21 17 21 18 7 L12 11 12 17",
    /* duplicate */ "R9 9 21 21 L5 15 3 15 3 3 15 3 15 5",
    /* rename */ "P4 20 5 15 16 4 20 8 9 19 L13 7 17 11",
    /* up */ "L7 15 12 9 17 15",
    /* down */ "L7 9 12 15 17 9",
    /* left */ "L15 7 9 12 15 17",
    /* right */ "L9 7 15 12 9 17",
    /* maximise */ "L13 5 19 5 19 11 L11 19 5 19 5 13",
    /* restore */ "L14 4 14 10 20 10 L10 20 10 14 4 14",
    /* split_right */ "R3 5 21 19 L12 5 12 19",
    /* split_down */ "R3 5 21 19 L3 12 21 12",
    /* eye */ "B2 12 7 3 17 3 22 12 B2 12 7 21 17 21 22 12 D12 12 3",
    /* link */
    "A7 12 5 90 270 A17 12 5 270 450 L7 7 10 7 L14 7 17 7 L7 17 10 17 L14 17 17 17 L8 12 16 12",
    /* info */ "O12 12 9 L12 11 12 17 Q11 7 13 9",
    /* warning */ "P12 3 22 20 2 20 L12 9 12 14 Q11 16 13 18",
    /* error */ "O12 12 9 L8 8 16 16 L16 8 8 16",
    /* history */ "O12 12 9 L12 6 12 12 16 15",
    /* script */ "L8 7 3 12 8 17 L16 7 21 12 16 17 L14 5 10 19",
    /* select */ "S6 3 19 14 6 20 P6 3 19 14 12 15 6 20",
    /* move */
    "L12 4 12 20 L4 12 20 12 F12 1 16 6 8 6 F12 23 16 18 8 18 F1 12 6 8 6 16 F23 12 18 8 18 16",
    /* rotate */ "A12 12 8 20 320 F22 3 22 11 14 10 D12 12 2",
    /* scale */ "Q3 13 11 21 L12 12 20 4 L13 4 20 4 20 11",
    /* snap */ "A12 13 7 0 180 L5 13 5 9 L19 13 19 9 Q3 3 7 8 Q17 3 21 8",
    /* globe */ "O12 12 9 O12 12 4 9 L3 12 21 12",
    /* local */ "L11 3 11 14 21 17 L11 14 3 20 D11 14 3",
    /* pivot */ "O12 12 7 D12 12 2 L12 2 12 5 L12 19 12 22 L2 12 5 12 L19 12 22 12",
    /* grid */ "L9 3 9 21 L15 3 15 21 L3 9 21 9 L3 15 21 15",
    /* frame */ "L3 8 3 3 8 3 L16 3 21 3 21 8 L21 16 21 21 16 21 L8 21 3 21 3 16 D12 12 3",
    /* perspective */ "P8 5 16 5 22 19 2 19 L12 5 12 19 L5 11 19 11",
    /* orthographic */ "P4 4 20 4 20 20 4 20 L12 4 12 20 L4 12 20 12",
    /* wireframe */ "P4 4 20 4 20 20 4 20 L4 4 20 20 L20 4 4 20",
    /* xray */ "S9 9 21 9 21 21 9 21 R3 3 15 15 R9 9 21 21",
    /* drop */ "L12 3 12 15 L7 10 12 15 17 10 L3 20 21 20",
    /* level */ "P3 6 9 4 15 6 21 4 21 18 15 20 9 18 3 20 L9 4 9 18 L15 6 15 20",
    /* empty */ "O12 12 5",
    /* cube */ "S12 3 20 7 12 11 4 7 P12 3 20 7 20 17 12 21 4 17 4 7 L4 7 12 11 20 7 L12 11 12 21",
    /* sphere */ "O12 12 9 B3 12 6 17 18 17 21 12",
    /* cylinder */ "O12 6 7 3 L5 6 5 18 L19 6 19 18 B5 18 6 22 18 22 19 18",
    /* prefab */ "P12 2 21 7 21 17 12 22 3 17 3 7 F12 7 17 10 17 14 12 17 7 14 7 10",
    /* light */ "A12 9 7 125 415 L8 15 9 17 15 17 16 15 L9 21 15 21",
    /* sun */
    "O12 12 4 L12 1 12 5 L12 19 12 23 L1 12 5 12 L19 12 23 12 L4 4 7 7 L17 17 20 20 L20 4 17 7 L4 "
    "20 7 17",
    /* camera */ "R2 6 16 18 L16 11 22 7 22 17 16 13",
    /* sound */ "P3 9 7 9 12 5 12 19 7 15 3 15 A12 12 5 315 405 A12 12 9 315 405",
    /* particles */ "D7 17 3 D16 12 2 D9 8 2 D19 4 2 D18 19 2 D4 4 1",
    /* image */ "R3 4 21 20 L3 17 9 11 18 20 D16 9 2",
    /* material */ "O12 12 9 F18 6 21 12 18 18 12 21 6 18",
    /* collider */ "P5 5 19 5 19 19 5 19 D5 5 3 D19 5 3 D19 19 3 D5 19 3",
    /* trigger */ "P14 2 5 14 11 14 10 22 19 10 13 10",
    /* navigation */ "D5 19 3 D19 5 3 B5 19 30 17 0 9 19 5",
    /* character */ "O12 7 4 A12 22 8 185 355",
    /* terrain */ "P2 19 9 6 14 14 17 11 22 19",
    /* raise */ "B2 21 9 14 15 14 22 21 L12 12 12 3 L8 7 12 3 16 7",
    /* lower */ "B2 15 9 23 15 23 22 15 L12 3 12 13 L8 9 12 13 16 9",
    /* smooth */ "B3 9 10 0 14 16 21 7 B3 17 10 14 14 20 21 17",
    /* flatten */ "P2 19 7 10 17 10 22 19 L5 5 19 5",
    /* brush */ "F20 2 22 4 13 15 9 11 D8 16 4 F4 16 9 20 2 22",
    /* erase */ "P3 15 14 4 21 11 12 20 8 20 L8 10 15 17 L12 20 21 20",
    /* vertex */ "S5 5 19 5 19 19 5 19 D5 5 3 D19 5 3 D19 19 3 D5 19 3",
    /* edge */ "S4 4 20 4 20 20 4 20 Q3 3 8 21",
    /* face */ "Q4 4 20 20",
    /* extrude */ "S4 15 20 15 20 21 4 21 P4 15 20 15 20 21 4 21 L12 15 12 3 L7 8 12 3 17 8",
    /* cut */ "L2 12 22 12 D12 12 3 L12 2 12 7 L12 17 12 22",
    /* weld */ "D12 12 3 L2 7 7 12 2 17 L22 7 17 12 22 17",
    /* mirror */ "L12 2 12 22 F9 6 9 18 1 18 P16 8 16 17 22 17",
    /* palette */ "O12 12 9 D8 10 2 D13 7 2 D16 12 2 D11 16 2",
    /* uv */ "P4 4 20 4 20 20 4 20 F4 4 12 4 12 12 4 12 F12 12 20 12 20 20 12 20",
    /* bone */ "S5 19 6 11 21 3 13 18 P5 19 6 11 21 3 13 18 D5 19 3",
    /* weights */ "S7 10 17 10 20 21 4 21 P7 10 17 10 20 21 4 21 O12 6 3",
    /* ik */ "L5 19 8 7 16 7 D5 19 3 D8 7 3 O19 7 3",
    /* play */ "F7 4 20 12 7 20",
    /* pause */ "Q6 5 10 19 Q14 5 18 19",
    /* stop */ "Q5 5 19 19",
    /* record */ "D12 12 7",
    /* first */ "Q5 5 8 19 F19 5 19 19 8 12",
    /* last */ "Q16 5 19 19 F5 5 5 19 16 12",
    /* previous_key */ "F17 6 23 12 17 18 11 12 L8 7 3 12 8 17",
    /* next_key */ "F7 6 13 12 7 18 1 12 L16 7 21 12 16 17",
    /* loop */ "L4 12 4 7 18 7 F16 3 22 7 16 11 L20 12 20 17 6 17 F8 13 2 17 8 21",
    /* key */ "F12 4 20 12 12 20 4 12",
    /* clip */ "R3 5 21 19 F10 8 16 12 10 16",
    /* curve */ "B4 19 14 19 10 5 20 5 D4 19 2 D20 5 2",
    /* layers */ "P12 4 21 9 12 14 3 9 L3 15 12 20 21 15",
    /* quest */ "P5 3 19 3 19 21 12 17 5 21 L9 9 15 9",
    /* flag */ "L5 22 5 3 S5 4 19 4 16 9 5 14 L5 4 20 4 17 9 20 14 5 14",
    /* dialogue */ "P3 4 21 4 21 16 12 16 7 21 7 16 3 16 L8 10 16 10",
    /* target */ "O12 12 9 O12 12 4",
    /* branch */ "L3 12 9 12 15 6 21 6 L9 12 15 18 21 18",
    /* gift */ "P4 9 20 9 20 21 4 21 L12 9 12 21 P12 9 6 6 9 3 P12 9 18 6 15 3",
    /* package */ "P3 9 6 4 18 4 21 9 21 20 3 20 L3 9 21 9 L9 13 15 13",
});
static_assert(icon_shapes.size() == static_cast<std::size_t>(Icon::package) + 1);

struct IconPen {
    ImDrawList& list;
    glm::vec2 corner;
    float unit;
    ImU32 color;

    [[nodiscard]] ImVec2 at(float x, float y) const {
        return to_imgui(corner + glm::vec2(x, y) * unit);
    }

    void polygon(char shape, std::span<const float> n, float width) const {
        // ImGui smooths the edge of a fill only if it runs clockwise.
        const bool is_reversed =
            n.size() > 4 && (n[2] - n[0]) * (n[5] - n[1]) < (n[3] - n[1]) * (n[4] - n[0]);
        for (std::size_t step = 0; step < n.size(); step += 2) {
            const std::size_t index = is_reversed ? n.size() - 2 - step : step;
            list.PathLineTo(at(n[index], n[index + 1]));
        }
        if (shape == 'F' || shape == 'S') {
            list.PathFillConvex(shape == 'S' ? faded(color, 0.35F) : color);
        } else {
            list.PathStroke(color, shape == 'P' ? ImDrawFlags_Closed : 0, width);
        }
    }

    void draw(char shape, std::span<const float> n) const {
        const float width = std::max(1.0F, 1.9F * unit);
        switch (shape) {
        case 'D':
            return list.AddCircleFilled(at(n[0], n[1]), n[2] * unit, color, 12);
        case 'Q':
            return list.AddRectFilled(at(n[0], n[1]), at(n[2], n[3]), color, unit);
        case 'R':
            list.PathRect(at(n[0], n[1]), at(n[2], n[3]), 2 * unit);
            return list.PathStroke(color, ImDrawFlags_Closed, width);
        case 'O':
            for (int step = 0; step < 24; ++step) {
                const float angle = glm::radians(15.0F * static_cast<float>(step));
                list.PathLineTo(
                    at(n[0] + n[2] * std::cos(angle), n[1] + n.back() * std::sin(angle)));
            }
            return list.PathStroke(color, ImDrawFlags_Closed, width);
        case 'A':
            list.PathArcTo(at(n[0], n[1]), n[2] * unit, glm::radians(n[3]), glm::radians(n[4]), 14);
            return list.PathStroke(color, 0, width);
        case 'B':
            return list.AddBezierCubic(at(n[0], n[1]), at(n[2], n[3]), at(n[4], n[5]),
                                       at(n[6], n[7]), color, width, 12);
        default:
            return polygon(shape, n, width);
        }
    }
};

}  // namespace

void draw_icon(ImDrawList& list, Icon icon, glm::vec2 center, float size, ImU32 color) {
    const IconPen pen{list, glm::round(center - size / 2), size / 24, ImGui::GetColorU32(color)};
    const std::string_view text = icon_shapes[static_cast<std::size_t>(icon)];
    for (std::size_t at = 0; at < text.size();) {
        const char shape = text[at++];
        std::array<float, 20> numbers{};
        std::size_t count = 0;
        for (; at < text.size() && text[at] < 'A'; ++at) {
            if (text[at] == ' ') {
                ++count;
            } else {
                numbers[count] = numbers[count] * 10 + static_cast<float>(text[at] - '0');
            }
        }
        pen.draw(shape, {numbers.data(), at == text.size() ? count + 1 : count});
    }
}

void icon_item(Icon icon, ImU32 color) {
    // Empty text sits on the line's baseline, as a label beside it does.
    ImGui::TextUnformatted("");
    const glm::vec2 corner = to_glm(ImGui::GetItemRectMin());
    ImGui::SameLine(0, 0);
    ImGui::Dummy({em(), em()});
    draw_icon(*ImGui::GetWindowDrawList(), icon, corner + em(0.5F), em(), color);
}

}  // namespace xeditor
