#include "flow/flow.hpp"

namespace xscript::detail {

void add_flow(Runtime& runtime) {
    add_coroutines(runtime);
    add_behavior_trees(runtime);
    add_templates(runtime);
}

}  // namespace xscript::detail
