// Scripts declare trees by name, and the component `behavior_tree` holds an `xgame::Brain` that
// runs one. A tree that was declared again, and a brain from a save, meet in `Brain::resume`.

#include <xcore/log.hpp>
#include <xcore/profile.hpp>

#include "flow/flow.hpp"
#include "flow/tree_nodes.hpp"

#include <set>

namespace xscript::detail {

struct DeclaredTree {
    BuiltTree built;
    std::shared_ptr<const void> charge{};
    mutable bool has_overrun = false;  // Running it again would stall every tick.
};

struct TreeComponent {
    std::string name{};
    bool paused = false;
    bool is_seeded = false;

    std::shared_ptr<const DeclaredTree> tree{};  // The one that the brain has.
    std::shared_ptr<const void> charge{};
    TreeAgent agent{};
    xgame::Brain<TreeAgent> brain{};  // It is last, since it halts with the agent as it goes.

    friend void describe(xcore::FieldTable<TreeComponent>& table) {
        table.name("behavior_tree")
            .cost(16)
            .field("name", &TreeComponent::name)
            .field("paused", &TreeComponent::paused)
            .field("is_seeded", &TreeComponent::is_seeded, {.edited = false})
            .field("brain", &TreeComponent::brain, {.edited = false});
    }
};

bool TreeAgent::has_tree() const {
    return objects->find<const TreeComponent>(object) != nullptr;
}

namespace {

constexpr std::size_t tree_bytes_per_node = 768;
// A delay is three of xgame's nodes.
constexpr std::size_t brain_bytes_per_node = 3 * sizeof(xgame::detail::NodeMemory);
constexpr int steps_per_tree_node = 4;
constexpr std::size_t most_tree_warnings = 32;

class BehaviorTrees final : public Catalog<DeclaredTree> {
public:
    BehaviorTrees() : Catalog("behaviour tree") {}

    void open(Script& /*script*/, lua_State* lua) override { attach(lua, *this); }

    void tick(Script& script, lua_State* lua, float seconds) override {
        if (script.is_mod && !semaphores_.contains(&script)) {
            return;
        }
        const xcore::ProfileScope scope("Lua behaviour trees");
        script.objects.each<TreeComponent>([&](Object object, TreeComponent& component) {
            component.agent = {&script.objects, object};
            const Entry* entry = find(component.name);
            if (entry == nullptr && !script.is_mod) {
                lack_tree(component);
            } else if (entry != nullptr && entry->script == &script && !entry->thing->has_overrun) {
                const std::shared_ptr<const DeclaredTree> tree = entry->thing;
                script.vm.charge(lua, steps_per_tree_node * static_cast<int>(tree->built.nodes));
                const std::optional<Fault> fault = script.attempt(
                    [&](lua_State* /*lua*/) { think(script, component, tree, seconds); });
                if (fault) {
                    tree->has_overrun = fault->kind != Fault::Kind::error;
                    script.fail(*fault);
                }
            }
        });
    }

    void declare_from(lua_State* lua) {
        Script& script = Script::of(lua);
        const auto name = read_as<std::string>(lua, 1);
        Semaphores& semaphores = semaphores_[&script];
        // They last as long as the script, so they are paid for even if the tree is refused.
        Semaphores named;
        static_cast<void>(build_tree(lua, 2, named));
        for (const auto& semaphore : named) {
            script.vm.charge_memory(lua, semaphores.contains(semaphore.first) ? 0 : entry_bytes);
        }
        DeclaredTree tree{build_tree(lua, 2, semaphores)};
        tree.charge =
            script.runtime.scripts.charge(entry_bytes + tree_bytes_per_node * tree.built.nodes);
        declare(&script, name, std::move(tree));
    }

private:
    static void think(Script& script, TreeComponent& component,
                      const std::shared_ptr<const DeclaredTree>& tree, float seconds) {
        if (component.tree != tree || !component.is_seeded) {
            component.charge =
                script.runtime.scripts.charge(brain_bytes_per_node * tree->built.nodes);
            if (!std::exchange(component.is_seeded, true)) {
                component.brain = {tree->built.root, script.runtime.world.random.next()};
            }
            component.brain.resume(tree->built.root, component.agent);
            component.tree = tree;
        }
        if (component.paused) {
            component.brain.halt(component.agent);
        } else {
            component.brain.tick(component.agent, seconds);
        }
    }

    // A brain from a save keeps its place, since the mod that has its tree may come back.
    void lack_tree(TreeComponent& component) {
        if (component.tree) {
            component.brain.halt(component.agent);
        }
        const std::string_view name = std::string_view(component.name).substr(0, 128);
        if (name.empty() || warned_.size() >= most_tree_warnings || warned_.contains(name)) {
            return;
        }
        try {
            static_cast<void>(at(*warned_.emplace(name).first));
        } catch (const xcore::Error& error) {
            xcore::log(xcore::LogLevel::warning, error.what());
        }
    }

    std::map<const Script*, Semaphores> semaphores_;  // It has each script that has a tree.
    std::set<std::string, std::less<>> warned_;
};

int declare_tree(lua_State* lua) {
    lua_settop(lua, 2);
    attached<BehaviorTrees>(lua).declare_from(lua);
    return 0;
}

constexpr std::array<Native, 1> tree_natives{{
    {"behavior_tree", guarded<declare_tree>, "name: string, root: BehaviorNode", "",
     "Declares a tree, which runs on each object whose component behavior_tree has that name."},
}};

}  // namespace

void add_behavior_trees(Runtime& runtime) {
    xgame::Objects& objects = runtime.world.objects;
    objects.add_types<TreeComponent>();
    runtime.add(std::make_shared<BehaviorTrees>());
    runtime.add(tree_natives);
    add_tree_nodes(runtime);
    const auto active_path = [&objects](Object object) {
        return objects.get<const TreeComponent>(object).brain.active_path();
    };
    runtime.scripts.expose(
        "behavior_tree:active_path", active_path,
        {.summary = "Returns the names of the running nodes, from the root down.", .steps = 2000});
}

}  // namespace xscript::detail
