#pragma once

// What the files of the Model mode's actions share.

#include "character/character_document.hpp"
#include "core/session.hpp"
#include "modelling/model_mode.hpp"

namespace xeditor {

/// Adds an action that is enabled only in the Model mode, and there while `enabled` says so, which
/// may be null. `run` gets arguments of the type `parameters`.
Action& add_model_action(Session& session, ActionInfo info, bool (*enabled)(ModelMode&),
                         const xcore::Type& parameters,
                         std::function<void(ModelMode&, const void*)> run);

Action& add_model_action(Session& session, ActionInfo info, bool (*enabled)(ModelMode&),
                         std::function<void(ModelMode&)> run);

template <typename Arguments>
Action& add_model_action(Session& session, ActionInfo info, bool (*enabled)(ModelMode&),
                         void (*run)(ModelMode&, const Arguments&)) {
    return add_model_action(session, std::move(info), enabled, xcore::type_of<Arguments>(),
                            [run](ModelMode& mode, const void* given) {
                                run(mode, *static_cast<const Arguments*>(given));
                            });
}

/// Returns the Model mode of a document that is a character.
[[nodiscard]] ModelMode& model_mode(Document* document);

[[nodiscard]] bool has_mesh(ModelMode& mode);
[[nodiscard]] bool has_vertices(ModelMode& mode);
[[nodiscard]] bool has_edges(ModelMode& mode);
[[nodiscard]] bool has_faces(ModelMode& mode);

void add_element_selection(Session& session);
void add_mesh_primitives(Session& session);
void add_mesh_edits(Session& session);

}  // namespace xeditor
