#pragma once

// What the files of the Model mode's actions share.

#include "character/mode_actions.hpp"
#include "modelling/model_mode.hpp"

namespace xeditor {

using ModelActions = ModeActions<ModelMode>;

inline bool has_mesh(ModelMode& mode) {
    return static_cast<bool>(mode.target());
}
inline bool has_edges(ModelMode& mode) {
    return !mode.selected().edges.empty();
}
inline bool has_faces(ModelMode& mode) {
    return !mode.selected().faces.empty();
}

void add_element_selection(ModelActions& add);
void add_mesh_primitives(ModelActions& add);

}  // namespace xeditor
