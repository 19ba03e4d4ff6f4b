#pragma once

#include <string>

namespace xeditor {

class Session;

/// Returns Markdown tables of all actions, with their shortcuts and their parameters' defaults.
[[nodiscard]] std::string action_reference(Session& session);

}  // namespace xeditor
