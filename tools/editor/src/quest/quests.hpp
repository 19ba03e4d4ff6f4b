#pragma once

namespace xeditor {

class Session;

/// Adds the kind of document "quest" and its actions.
void add_quests(Session& session);

}  // namespace xeditor
