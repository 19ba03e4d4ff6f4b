#include "character/character_document.hpp"
#include "core/session.hpp"

namespace xeditor {

namespace {

struct NodeParentArguments {
    Object parent{};
};

void describe(xcore::FieldTable<NodeParentArguments>& table) {
    table.field("parent", &NodeParentArguments::parent);
}

CharacterDocument& as_character(Document* document) {
    return static_cast<CharacterDocument&>(*document);
}

bool has_selected_nodes(CharacterDocument& character) {
    return !character.selected_nodes().empty();
}

void parent_selected_nodes(CharacterDocument& character, const NodeParentArguments& arguments) {
    for (const Object node : character.selected_nodes()) {
        set_node_parent(character.objects, node, arguments.parent);
    }
}

void add_command(Session& session, Command command, ActionInfo info) {
    add_action<CharacterDocument>(
        session, std::move(info), nullptr,
        [command](CharacterDocument& character) { character.mode().perform(command); })
        .enabled = [command](Document* document) {
        return as_character(document).mode().can(command);
    };
}

void add_mode_action(Session& session, ModeKind kind, ActionInfo info) {
    add_action<CharacterDocument>(
        session, std::move(info), nullptr,
        [kind](CharacterDocument& character) { character.set_mode(kind); })
        .checked = [kind](Document* document) {
        return as_character(document).mode_kind() == kind;
    };
}

void add_node_actions(Session& session) {
    add_action<CharacterDocument, NodeParentArguments>(
        session,
        {.name = "object.parent",
         .label = "Set parent",
         .summary = "Puts the selected nodes below another, or at the top, and leaves them where "
                    "they are.",
         .asks = Asks::never},
        has_selected_nodes, parent_selected_nodes);
}

}  // namespace

void add_characters(Session& session) {
    session.add_kind({.name = "character",
                      .extensions = {".glb", ".gltf", ".fbx", ".obj", ".dae", ".ply", ".stl"},
                      .saved_as = {".glb", ".gltf"},
                      .make = [](Session& its_session, const std::filesystem::path& /*file*/)
                          -> std::unique_ptr<Document> {
                          return std::make_unique<CharacterDocument>(its_session);
                      }});

    add_command(session, Command::copy,
                {.name = "edit.copy",
                 .label = "Copy",
                 .menu = "Edit",
                 .shortcut = "Ctrl+C",
                 .summary = "Copies the selected keys, or else the pose.",
                 .starts_group = true});
    add_command(session, Command::paste,
                {"edit.paste", "Paste", "Edit", "Ctrl+V",
                 "Pastes the copied keys or pose at the playhead."});
    add_command(
        session, Command::duplicate,
        {"edit.duplicate", "Duplicate", "Edit", "Ctrl+D", "Makes a copy of what is selected."});
    add_command(session, Command::remove,
                {"edit.delete", "Delete", "Edit", "Delete",
                 "Deletes what is selected. A node's children and weights go to its parent."});
    add_command(session, Command::select_all,
                {"select.all", "All", "Select", "Ctrl+A", "Selects all that this mode works on."});
    add_command(session, Command::select_none,
                {"select.none", "None", "Select", "Ctrl+Shift+A", "Clears the selection."});
    add_command(session, Command::select_invert,
                {"select.invert", "Invert", "Select", "Ctrl+I", "Selects what is not selected."});
    add_node_actions(session);

    add_mode_action(session, ModeKind::model,
                    {"mode.model", "Model mode", "View/Mode", "Ctrl+1", "Shapes the meshes."});
    add_mode_action(session, ModeKind::rig,
                    {"mode.rig", "Rig mode", "View/Mode", "Ctrl+2", "Places the bones."});
    add_mode_action(session, ModeKind::weights,
                    {"mode.weights", "Weights mode", "View/Mode", "Ctrl+3",
                     "Paints how much each bone moves the meshes."});
    add_mode_action(
        session, ModeKind::animate,
        {"mode.animate", "Animate mode", "View/Mode", "Ctrl+4", "Poses the bones and sets keys."});
}

}  // namespace xeditor
