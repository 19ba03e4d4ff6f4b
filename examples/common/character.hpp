#pragma once

// Finds the clips, joints and equipment of any character by the words that artists use for them.

#include <xgfx/scene.hpp>

namespace examples {

/// Whether `name` has one of the words, which are in lower case, in any case.
[[nodiscard]] bool mentions(std::string_view name, std::initializer_list<std::string_view> words);

/// The first clip whose name starts with the word, or failing that has it.
[[nodiscard]] std::optional<xanim::Clip> find_clip(const xgfx::Model& model, std::string_view word);

/// The first joint whose name has one of the words.
[[nodiscard]] std::optional<std::size_t> find_joint(const xanim::Skeleton& skeleton,
                                                    std::initializer_list<std::string_view> words);

/// From the spine up, with a soft edge. Without a spine it is the whole body.
[[nodiscard]] xanim::JointMask upper_body(const xanim::Skeleton& skeleton);

/// Nodes of a model, of which one is worn at a time.
using Slot = std::vector<std::size_t>;

/// Meshes share a slot if they have the same extra "slot", or a parent with "slot" in its name.
[[nodiscard]] std::vector<Slot> find_slots(const xgfx::Model& model);

/// Shows one of a slot's nodes and hides the others. `choice` wraps round.
void equip(xgfx::Scene& scene, xgfx::Node character, const Slot& slot, std::size_t choice);

}  // namespace examples
