#include "common/character.hpp"

#include <xcore/text.hpp>

#include <algorithm>

namespace examples {

bool mentions(std::string_view name, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [lower = xcore::to_lower(name)](std::string_view word) {
        return lower.find(word) != std::string::npos;
    });
}

std::optional<xanim::Clip> find_clip(const xgfx::Model& model, std::string_view word) {
    std::optional<xanim::Clip> found;
    for (const xanim::Clip& clip : model.clips()) {
        if (xcore::to_lower(clip.name()).starts_with(word)) {
            return clip;
        }
        if (!found && mentions(clip.name(), {word})) {
            found = clip;
        }
    }
    return found;
}

std::optional<std::size_t> find_joint(const xanim::Skeleton& skeleton,
                                      std::initializer_list<std::string_view> words) {
    for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
        if (mentions(skeleton.joints()[joint].name, words)) {
            return joint;
        }
    }
    return std::nullopt;
}

xanim::JointMask upper_body(const xanim::Skeleton& skeleton) {
    const auto spine = find_joint(skeleton, {"spine", "abdomen", "torso"});
    return spine ? xanim::JointMask::below(skeleton, skeleton.joints()[*spine].name, 1)
                 : xanim::JointMask();
}

std::vector<Slot> find_slots(const xgfx::Model& model) {
    std::map<xgfx::Extras::mapped_type, std::size_t> numbers;
    std::vector<Slot> slots;
    const auto add = [&](const xgfx::Extras::mapped_type& name, std::size_t node) {
        const std::size_t number = numbers.try_emplace(name, slots.size()).first->second;
        slots.resize(numbers.size());
        slots[number].push_back(node);
    };
    for (std::size_t index = 0; index < model.nodes().size(); ++index) {
        const xgfx::ModelNode& node = model.nodes()[index];
        if (node.extras.contains("slot")) {
            add(node.extras.at("slot"), index);
        } else if (node.mesh >= 0 && node.parent >= 0 &&
                   mentions(model.nodes()[node.parent].name, {"slot"})) {
            add(model.nodes()[node.parent].name, index);
        }
    }
    return slots;
}

void equip(xgfx::Scene& scene, xgfx::Node character, const Slot& slot, std::size_t choice) {
    for (const std::size_t node : slot) {
        scene.set_visible(scene.part(character, node), node == slot[choice % slot.size()]);
    }
}

}  // namespace examples
