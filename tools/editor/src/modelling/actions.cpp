#include "modelling/actions.hpp"

namespace xeditor {

Action& add_model_action(Session& session, ActionInfo info, bool (*enabled)(ModelMode&),
                         const xcore::Type& parameters,
                         std::function<void(ModelMode&, const void*)> run) {
    Action action = detail::action_for<CharacterDocument>(std::move(info), nullptr);
    action.parameters = &parameters;
    action.enabled = [enabled](Document* document) {
        ModelMode& mode = model_mode(document);
        return mode.character.mode_kind() == ModeKind::model &&
               (enabled == nullptr || enabled(mode));
    };
    action.run = [run = std::move(run)](Document* document, xcore::ConstAnyRef given) {
        run(model_mode(document), given.data);
        return xcore::Value();
    };
    return session.add_action(std::move(action));
}

Action& add_model_action(Session& session, ActionInfo info, bool (*enabled)(ModelMode&),
                         std::function<void(ModelMode&)> run) {
    return add_model_action(
        session, std::move(info), enabled, xcore::type_of<NoArguments>(),
        [run = std::move(run)](ModelMode& mode, const void* /*given*/) { run(mode); });
}

ModelMode& model_mode(Document* document) {
    return model_mode(static_cast<CharacterDocument&>(*document));
}

bool has_mesh(ModelMode& mode) {
    return static_cast<bool>(mode.target());
}

bool has_vertices(ModelMode& mode) {
    return !mode.selected().vertices.empty();
}

bool has_edges(ModelMode& mode) {
    return !mode.selected().edges.empty();
}

bool has_faces(ModelMode& mode) {
    return !mode.selected().faces.empty();
}

void add_modelling(Session& session) {
    add_element_selection(session);
    add_mesh_primitives(session);
    add_mesh_edits(session);
}

}  // namespace xeditor
