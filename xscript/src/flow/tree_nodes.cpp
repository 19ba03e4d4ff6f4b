#include "flow/tree_nodes.hpp"

#include "flow/flow.hpp"

namespace xscript::detail {
namespace {

using xgame::Outcome;
using Do = TreeBehavior;

constexpr int steps_for_node = 400;
constexpr int steps_for_call = 40;
constexpr std::size_t longest_node_name = 128;

// Reads one node's table. A script may have changed it, so nothing in it is trusted.
class NodeReader {
public:
    struct Build {
        Semaphores& semaphores;
        int nodes = 0;
    };

    NodeReader(lua_State* lua, int index, Build& build, int depth)
        : lua_(lua), index_(lua_absindex(lua, index)), build_(build), depth_(depth) {}

    [[nodiscard]] Do node();

    template <typename T>
    [[nodiscard]] T next() {
        lua_rawgeti(lua_, index_, ++taken_);
        T value = read_as<T>(lua_, -1);
        lua_pop(lua_, 1);
        return value;
    }
    [[nodiscard]] bool next_is(int lua_kind) const {
        const bool is_that = lua_rawgeti(lua_, index_, taken_ + 1) == lua_kind;
        lua_pop(lua_, 1);
        return is_that;
    }
    [[nodiscard]] Pinned function() {
        auto given = next<Function>();
        return KeptFunction::in(given);
    }
    [[nodiscard]] std::string name() {
        auto text = next<std::string>();
        if (text.size() > longest_node_name) {
            xcore::reject("a name may have at most ", longest_node_name, " bytes");
        }
        return text;
    }
    [[nodiscard]] Do child() {
        lua_rawgeti(lua_, index_, ++taken_);
        Do result = NodeReader(lua_, -1, build_, depth_ + 1).node();
        lua_pop(lua_, 1);
        return result;
    }
    [[nodiscard]] Do::Children children() {
        Do::Children all;
        inside([&](NodeReader& list) {
            while (list.has_more()) {
                all.push_back(list.child());
            }
        });
        return all;
    }
    // Reads a list of `{first, child}`.
    template <typename First>
    [[nodiscard]] std::vector<std::pair<First, Do>> pairs(First (*read_first)(NodeReader&)) {
        std::vector<std::pair<First, Do>> all;
        inside([&](NodeReader& list) {
            while (list.has_more()) {
                list.inside([&](NodeReader& pair) {
                    First first = read_first(pair);
                    all.emplace_back(std::move(first), pair.child());
                });
            }
        });
        return all;
    }
    [[nodiscard]] xgame::Semaphore semaphore() {
        const std::string text = name();
        const int places = next<int>();
        return build_.semaphores.try_emplace({text, places}, places).first->second;
    }

private:
    [[nodiscard]] bool has_more() const { return std::cmp_less(taken_, lua_rawlen(lua_, index_)); }
    [[nodiscard]] static bool is_node(lua_State* lua, int index);

    template <typename Read>
    void inside(const Read& read) {
        if (lua_rawgeti(lua_, index_, ++taken_) != LUA_TTABLE || is_node(lua_, -1)) {
            xcore::reject("expected a list in braces, but found ",
                          is_node(lua_, -1) ? "a node" : summary_of(lua_, -1));
        }
        NodeReader inner(lua_, -1, build_, depth_);
        read(inner);
        lua_pop(lua_, 1);
    }

    lua_State* lua_;
    int index_;
    Build& build_;
    int depth_;
    int taken_ = 0;
};

// Calls a node's function as the object's own code, so that what it starts ends with the object.
// `read` takes the result. After a fault, or if the object is dead, that is `otherwise`.
template <typename Result, typename Read, typename... Arguments>
Result call_node(const Pinned& function, const TreeAgent& agent, Result otherwise, const Read& read,
                 Arguments... arguments) {
    Result result = otherwise;
    const std::shared_ptr<Script> script = function->script.lock();
    if (script && script->is_running() && agent.objects->alive(agent.object)) {
        script->protect([&](lua_State* lua) {
            script->context = {agent.object};
            script->vm.charge(lua, steps_for_call);
            push_pinned(lua, function);
            lua_pushvalue(lua, 1);
            push_object(lua, agent.object);
            (push_value(lua, arguments), ...);
            lua_call(lua, 1 + sizeof...(arguments), 1);
            try {
                result = read(lua);
            } catch (const xcore::Error& error) {
                lua_Debug place{};
                lua_settop(lua, 1);
                lua_getinfo(lua, ">S", &place);
                xcore::reject(std::string_view(place.short_src), ":", place.linedefined,
                              ": the result of this function: ", error.what());
            }
        });
    }
    return result;
}

template <typename Result>
std::function<Result(TreeAgent&)> question(NodeReader& reader) {
    return [function = reader.function()](TreeAgent& agent) {
        return !agent.has_tree() ? Result()
                                 : call_node(function, agent, Result(), [](lua_State* lua) {
                                       if constexpr (std::is_same_v<Result, bool>) {
                                           return lua_toboolean(lua, -1) != 0;
                                       } else {
                                           return read_as<Result>(lua, -1);
                                       }
                                   });
    };
}

Outcome outcome_on_top(lua_State* lua) {
    if (lua_isnil(lua, -1) || lua_isboolean(lua, -1)) {
        return lua_isnil(lua, -1) || lua_toboolean(lua, -1) != 0 ? Outcome::success
                                                                 : Outcome::failure;
    }
    return read_as<Outcome>(lua, -1);
}

Do read_action(NodeReader& reader) {
    const std::string name = reader.name();
    const auto act = [function = reader.function()](TreeAgent& agent,
                                                    const xgame::ActionStep& step) {
        return !agent.has_tree() ? Outcome::failure
                                 : call_node(function, agent, Outcome::failure, outcome_on_top,
                                             step.seconds, step.elapsed, step.is_first);
    };
    if (reader.next_is(LUA_TNIL)) {
        return Do::action(name, act);
    }
    return Do::action(name, act, [function = reader.function()](TreeAgent& agent) {
        call_node(function, agent, false, [](lua_State* /*lua*/) { return true; });
    });
}

Do read_go_to(NodeReader& reader) {
    const auto place_of = question<std::optional<glm::vec3>>(reader);
    return walk_to(place_of, reader.next<std::optional<float>>().value_or(5.0F));
}

template <Do (*make)(const Do::Children&)>
Do read_composite(NodeReader& reader) {
    return make(reader.children());
}

template <Do (*make)(const Do&)>
Do read_decorator(NodeReader& reader) {
    return make(reader.child());
}

template <Do (*make)(float, const Do&)>
Do read_timed(NodeReader& reader) {
    const auto seconds = reader.next<float>();
    return make(seconds, reader.child());
}

template <Do (*for_ever)(const Do&), Do (*counted)(int, const Do&)>
Do read_repeated(NodeReader& reader) {
    if (!reader.next_is(LUA_TNUMBER)) {
        return for_ever(reader.child());
    }
    const int times = reader.next<int>();
    return counted(times, reader.child());
}

struct NodeKind {
    const char* name;
    Do (*read)(NodeReader&);
    const char* parameters;
    const char* summary;
};

constexpr const char* takes_list = "children: BehaviorNode[]";
constexpr const char* takes_time = "seconds: number, child: BehaviorNode";
constexpr const char* takes_count = "times_or_child: integer|BehaviorNode, child?: BehaviorNode";

constexpr std::array<NodeKind, 22> node_kinds{{
    {"bt.action", read_action, "name: string, act: BehaviorAction, halt?: fun(self: Object)",
     "Calls `act` in each tick while it returns \"running\", and `halt` if that is cut short."},
    {"bt.instant",
     [](NodeReader& reader) {
         const std::string name = reader.name();
         return Do::instant(name, question<bool>(reader));
     },
     "name: string, effect: fun(self: Object)", "Does one thing, and succeeds."},
    {"bt.condition",
     [](NodeReader& reader) {
         const std::string name = reader.name();
         return Do::condition(name, question<bool>(reader));
     },
     "name: string, test: (fun(self: Object): any)", "Succeeds or fails at once."},
    {"bt.wait",
     [](NodeReader& reader) {
         const auto least = reader.next<float>();
         return Do::wait(least, reader.next<std::optional<float>>().value_or(least));
     },
     "seconds: number, most_seconds?: number", "Succeeds after a fixed or a random time."},
    {"bt.go_to", read_go_to, "place: (fun(self: Object): vec3?), patience?: number",
     "Walks the object's nav_agent to a place, which is asked for in each tick."},
    {"bt.sequence", read_composite<Do::sequence>, takes_list,
     "Runs its children in turn, until one fails."},
    {"bt.selector", read_composite<Do::selector>, takes_list,
     "Tries its children in turn, until one succeeds."},
    {"bt.priority", read_composite<Do::priority>, takes_list,
     "Is a selector whose earlier children are tried in each tick, and pre-empt the running one."},
    {"bt.random", read_composite<Do::random>, takes_list,
     "Tries its children in a random order, until one succeeds."},
    {"bt.parallel", read_composite<Do::parallel>, takes_list,
     "Runs its children together, until all have succeeded or one fails."},
    {"bt.race", read_composite<Do::race>, takes_list,
     "Runs its children together, until one ends."},
    {"bt.utility", [](NodeReader& reader) { return Do::utility(reader.pairs(question<float>)); },
     "choices: [(fun(self: Object): number), BehaviorNode][]",
     "Tries the child with the best score first, and never one with 0 or less."},
    {"bt.weighted",
     [](NodeReader& reader) {
         return Do::weighted(reader.pairs(+[](NodeReader& pair) { return pair.next<float>(); }));
     },
     "choices: [number, BehaviorNode][]",
     "Tries its children in a random order, with chances in proportion to their weights."},
    {"bt.guard",
     [](NodeReader& reader) {
         const std::string name = reader.name();
         const Do::Test test = question<bool>(reader);
         return Do::guard(name, test, reader.child());
     },
     "name: string, test: (fun(self: Object): any), child: BehaviorNode",
     "Asks before each tick of the child, and halts it and fails once the answer is false."},
    {"bt.delay", read_timed<Do::delay>, takes_time, "Waits, and then runs the child."},
    {"bt.cooldown", read_timed<Do::cooldown>, takes_time,
     "Fails for that long after the child has ended, unless that failed at once."},
    {"bt.timeout", read_timed<Do::timeout>, takes_time,
     "Halts the child and fails once it has run for that long."},
    {"bt.loop", read_repeated<Do::loop, Do::loop>, takes_count,
     "Runs the child again while it succeeds, for ever or that many times."},
    {"bt.retry", read_repeated<Do::retry, Do::retry>, takes_count,
     "Runs the child again while it fails, for ever or that many times."},
    {"bt.invert", read_decorator<Do::invert>, "child: BehaviorNode", "Swaps success and failure."},
    {"bt.always_succeed", read_decorator<Do::always_succeed>, "child: BehaviorNode",
     "Succeeds however the child ends."},
    {"bt.semaphore",
     [](NodeReader& reader) {
         const xgame::Semaphore places = reader.semaphore();
         return Do::semaphore(places, reader.child());
     },
     "name: string, places: integer, child: BehaviorNode",
     "Lets only that many objects at once run the children of the script's nodes of that name."},
}};

// A node's table has the number of its kind at 0.
const NodeKind* kind_of_node(lua_State* lua, int index) {
    if (lua_type(lua, index) != LUA_TTABLE) {
        return nullptr;
    }
    lua_rawgeti(lua, index, 0);
    const lua_Integer number = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return number >= 1 && number <= std::ssize(node_kinds)
               ? &node_kinds.at(static_cast<std::size_t>(number - 1))
               : nullptr;
}

bool NodeReader::is_node(lua_State* lua, int index) {
    return kind_of_node(lua, index) != nullptr;
}

Do NodeReader::node() {
    if (++build_.nodes > max_tree_nodes || depth_ > max_tree_depth) {
        xcore::fail(xcore::ErrorCode::too_large, "a behaviour tree may have at most ",
                    max_tree_nodes, " nodes and ", max_tree_depth, " levels");
    }
    luaL_checkstack(lua_, 8, "in a behaviour tree");
    Vm::of(lua_).charge(lua_, steps_for_node);
    const NodeKind* kind = kind_of_node(lua_, index_);
    if (kind == nullptr) {
        xcore::reject("expected a node from `bt`, but found ", summary_of(lua_, index_));
    }
    return kind->read(*this);
}

// It builds the node and drops it, so that a mistake is reported at the line that has it.
int make_node(lua_State* lua, std::size_t kind) {
    const int count = lua_gettop(lua);
    lua_createtable(lua, count, 1);
    lua_insert(lua, 1);
    for (int place = count; place > 0; --place) {
        lua_rawseti(lua, 1, place);
    }
    lua_pushinteger(lua, static_cast<lua_Integer>(kind) + 1);
    lua_rawseti(lua, 1, 0);
    Semaphores unused;
    xcore::with_context(node_kinds.at(kind).name, [&] { return build_tree(lua, 1, unused); });
    return 1;
}

template <std::size_t Kind>
int make_node_of(lua_State* lua) {
    return make_node(lua, Kind);
}

template <std::size_t... Kinds>
constexpr std::array<Native, sizeof...(Kinds)> natives_for(std::index_sequence<Kinds...> /*all*/) {
    return {Native{node_kinds[Kinds].name, guarded<make_node_of<Kinds>>,
                   node_kinds[Kinds].parameters, "BehaviorNode", node_kinds[Kinds].summary}...};
}

constexpr auto node_natives = natives_for(std::make_index_sequence<node_kinds.size()>());

constexpr const char* node_classes = R"(---A node of a behaviour tree.
---@class BehaviorNode

---Returning nothing or true is success, and false is failure.
---@alias BehaviorAction fun(self: Object, seconds: number, elapsed: number, is_first: boolean): ("success"|"failure"|"running"|boolean|nil)
)";

}  // namespace

BuiltTree build_tree(lua_State* lua, int index, Semaphores& semaphores) {
    NodeReader::Build build{semaphores};
    Do root = NodeReader(lua, index, build, 1).node();
    return {std::move(root), static_cast<std::size_t>(build.nodes)};
}

void add_tree_nodes(Runtime& runtime) {
    runtime.add(node_natives, node_classes);
}

}  // namespace xscript::detail
