#pragma once

namespace xeditor {

class Session;
class Workspace;

/// Adds the actions window.* and panel.*, or puts them in place of those that it added before.
/// Without a workspace they are disabled. A panel of a document may ask for another:
///
///     session.request("panel.open", xcore::Value::Map{{"kind", "Timeline"}});
void add_window_actions(Session& session, Workspace* workspace = nullptr);

}  // namespace xeditor
