#include "widgets/marks.hpp"

#include "widgets/theme.hpp"

#include <map>

namespace xeditor {
namespace {

struct Marks {
    bool is_on = false;
    int frame = -1;
    std::map<std::string, MarkedPlace, std::less<>> places{};
};

Marks& all_marks() {
    static Marks marks;
    return marks;
}

auto& places_of_frame() {
    Marks& marks = all_marks();
    if (marks.frame != ImGui::GetFrameCount()) {
        marks.frame = ImGui::GetFrameCount();
        marks.places.clear();
    }
    return marks.places;
}

}  // namespace

void keep_marks(bool is_on) {
    all_marks() = {.is_on = is_on};
}

void mark(std::string_view name) {
    if (all_marks().is_on && ImGui::IsItemVisible()) {
        mark(name, to_glm(ImGui::GetItemRectMin()), to_glm(ImGui::GetItemRectMax()));
    }
}

void mark(std::string_view name, glm::vec2 min, glm::vec2 max) {
    if (all_marks().is_on) {
        places_of_frame()[std::string(name)] = {min, max};
    }
}

std::optional<MarkedPlace> find_mark(std::string_view name) {
    const auto& places = places_of_frame();
    const auto found = places.find(name);
    return found != places.end() ? std::optional(found->second) : std::nullopt;
}

std::string list_marks() {
    std::string names;
    for (const auto& [name, place] : places_of_frame()) {
        names += names.empty() ? "" : ", ";
        names += name;
    }
    return names;
}

}  // namespace xeditor
