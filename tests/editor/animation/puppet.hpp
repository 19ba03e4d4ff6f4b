#pragma once

#include <xcore/fields/fields.hpp>

#include "animation/animate_mode.hpp"
#include "character/character_document.hpp"
#include "core/session.hpp"
#include "support/catch.hpp"

namespace test {

/// Works on the character that is in front in an editor.
struct Animator {
    explicit Animator(xeditor::Editor& its_editor)
        : editor(its_editor),
          character(dynamic_cast<xeditor::CharacterDocument&>(*editor.session().document())) {}

    xcore::Value run(std::string_view action, std::string_view json = "{}") const {
        return editor.perform(action, xcore::parse_json(json));
    }
    [[nodiscard]] xeditor::AnimateMode& mode() const { return xeditor::AnimateMode::of(character); }
    [[nodiscard]] const xeditor::Clip& clip() const { return *mode().clip(); }
    [[nodiscard]] xgame::Object node(std::string_view name) const {
        return character.world.find(name);
    }
    /// Returns where a bone's head is at the playhead, or with a `share` of 1 its tip.
    [[nodiscard]] glm::vec3 place(std::string_view name, float share = 0.0F) const {
        const glm::vec3 tip = character.objects.get<const xeditor::Bone>(node(name)).tip;
        return xcore::transform_point(character.pose().matrix(node(name)), tip * share);
    }
    void move(std::string_view name, float seconds, const glm::vec3& by) const {
        character.select(node(name));
        mode().seek(seconds);
        editor.perform("transform.move", xcore::Value::Map{{"by", xcore::to_value(by)}});
    }
    /// Lists the frames of a node's keys, as in "0 15", or with no name those of the events.
    [[nodiscard]] std::string frames(std::string_view name = {}) const {
        std::set<int> found;
        for (const xeditor::KeyId& key : mode().keys()) {
            if (key.node == (name.empty() ? xgame::Object{} : node(name))) {
                found.insert(mode().frame_at(xeditor::to_seconds(key.tick)));
            }
        }
        std::string text;
        for (const int frame : found) {
            text += xcore::concat(text.empty() ? "" : " ", frame);
        }
        return text;
    }

    xeditor::Editor& editor;
    xeditor::CharacterDocument& character;
};

/// Makes a character with hips at a height of 1, a head, and straight legs of two bones of 0.5 and
/// a foot. Every bone has random axes. It shows the empty clip "Walk".
inline Animator new_puppet(xeditor::Editor& editor) {
    editor.perform("file.new_character");
    const Animator puppet(editor);
    xgame::Objects& objects = puppet.character.objects;
    Random random(7);
    const auto add = [&](const std::string& name, xgame::Object parent, glm::vec3 head,
                         glm::vec3 way) {
        const xcore::Transform place{head, random.rotation()};
        const xgame::Object bone = xeditor::add_node(objects, name, place);
        objects.add(bone, xeditor::Bone{glm::inverse(place.rotation) * way});
        xeditor::set_node_parent(objects, bone, parent);
        return bone;
    };
    const xgame::Object hips = add("Hips", {}, {0, 1, 0}, {0, 0.5F, 0});
    add("Head", hips, {0, 1.5F, 0}, {0, 0.3F, 0});
    for (const auto& [side, x] : {std::pair<std::string, float>{".L", 0.2F}, {".R", -0.2F}}) {
        const xgame::Object thigh = add("Thigh" + side, hips, {x, 1, 0}, {0, -0.5F, 0});
        const xgame::Object shin = add("Shin" + side, thigh, {x, 0.5F, 0}, {0, -0.5F, 0});
        add("Foot" + side, shin, {x, 0, 0}, {0, 0, 0.2F});
    }
    puppet.character.commit();
    puppet.run("clip.new", R"({"name": "Walk"})");
    return puppet;
}

}  // namespace test
