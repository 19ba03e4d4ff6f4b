#pragma once

// Finds the elements of the Model mode's kind that the mouse means, on either side of the mirror.
// What the meshes hide is passed over, unless the mode sees through them.

#include "modelling/model_mode.hpp"

namespace xeditor {

/// Returns the element under the mouse with its vertices, or nothing.
[[nodiscard]] Elements pick_element(ModelMode& mode, const Pointer& pointer);
/// Returns the list of the vertices or edges that are in the box, or of the faces whose middles
/// are.
[[nodiscard]] Elements elements_in_box(ModelMode& mode, const SelectionBox& box);

/// One element, and the place by which it is found.
struct ElementSpot {
    glm::vec3 position{0.0F};  ///< Its middle, in the model's space.
    std::uint32_t number = 0;  ///< Of a vertex or a face, or in `PlacedMesh::edges`.
    std::size_t side = 0;
};

/// Returns a spot for each element of the mode's kind, on each side of the mirror.
[[nodiscard]] std::vector<ElementSpot> element_spots(ModelMode& mode);
/// Adds a spot's element to the list of the mode's kind.
void add_spot(ModelMode& mode, const ElementSpot& spot, Elements& elements);

}  // namespace xeditor
