// A blueprint is made in four steps. The files are read and their sizes multiplied out, which finds
// cycles and excess before any work is done. Then every object gets a node, so that references can
// point forwards. Then the components are laid on, from the innermost prefab outwards. Last, what
// was removed is dropped with all below it.

#include "levels/blueprint.hpp"

#include "levels/node_components.hpp"
#include "levels/prefab_survey.hpp"

#include <xworld/components/identity.hpp>
#include <xworld/levels.hpp>

#include <xcore/error.hpp>
#include <xcore/log.hpp>

namespace xworld::detail {
namespace {

using xcore::ErrorCode;
using xcore::fail;

constexpr std::size_t no_node = SIZE_MAX;
constexpr int max_level_warnings = 100;

class BlueprintBuilder {
public:
    BlueprintBuilder(const BlueprintSources& sources, Blueprint& blueprint)
        : sources_(sources), files_(blueprint.files), nodes_(blueprint.nodes) {}

    void build(const LevelFile& file) {
        nodes_.push_back({.prefab = file.entries[0].prefab});
        component_of<Instance>(nodes_[0]).file = file.path;
        static_cast<void>(component_of<xcore::Transform>(nodes_[0]));
        expand(file, 0, {});
        is_removed_.resize(nodes_.size());
        for (const Place& place : places_) {
            lay_entry(place);
        }
        drop_removed();
    }

private:
    struct Scope;

    /// One object of one placed file.
    struct Place {
        const Scope* scope = nullptr;
        std::size_t entry = 0;
    };

    /// One placed file.
    struct Scope {
        const LevelFile* file;
        Place outer;
        std::vector<std::size_t> nodes;  // For each entry.
    };

    static std::string context(const Place& place) {
        const Scope& scope = *place.scope;
        return xcore::concat(scope.outer.scope != nullptr ? context(scope.outer) : "",
                             scope.file->path, ": ",
                             object_label(scope.file->entries[place.entry].id), ": ");
    }

    [[nodiscard]] std::string path_in(std::size_t instance, std::string_view id) const {
        return xcore::concat(nodes_[instance].path, instance == 0 ? "" : "/", id);
    }

    void expand(const LevelFile& file, std::size_t root, const Place& outer) {
        Scope& scope = scopes_.emplace_back(Scope{&file, outer, {}});
        for (const LevelFile::Entry& entry : file.entries) {
            const Place place{&scope, scope.nodes.size()};
            scope.nodes.push_back(place.entry == 0 ? root : add_node(entry, root, place));
            if (!entry.prefab.empty()) {
                expand(*files_.at(entry.prefab), scope.nodes.back(), place);
            }
            places_.push_back(place);
        }
    }

    std::size_t add_node(const LevelFile::Entry& entry, std::size_t instance, const Place& place) {
        const std::size_t index = nodes_.size();
        // A variant shares its ids with the prefab that it is made from.
        std::string id = entry.id;
        while (!by_path_.emplace(path_in(instance, id), index).second) {
            if (!entry.is_numbered) {
                fail(ErrorCode::bad_data, context(place), "the root's prefab has that id too");
            }
            id += '+';
        }
        if (!entry.name.empty() && entry.name != id) {
            const auto [named, is_new] = by_name_.emplace(path_in(instance, entry.name), index);
            named->second = is_new ? index : no_node;
        }
        Blueprint::Node node{path_in(instance, id), instance, id, entry.prefab};
        component_of<Part>(node) = {node_handle(instance), std::move(id)};
        static_cast<void>(component_of<xcore::Transform>(node));
        if (!entry.prefab.empty()) {
            component_of<Instance>(node).file = entry.prefab;
        }
        nodes_.push_back(std::move(node));
        return index;
    }

    [[nodiscard]] std::size_t find_whole(std::size_t instance, std::string_view name) const {
        const std::string path = path_in(instance, name);
        if (const auto found = by_path_.find(path); found != by_path_.end()) {
            return found->second;
        }
        const auto named = by_name_.find(path);
        if (named != by_name_.end() && named->second == no_node) {
            fail(ErrorCode::bad_data, "several objects are called '", name, "'; give one an id");
        }
        return named != by_name_.end() ? named->second : no_node;
    }

    // Each step of the path is an id or a name.
    [[nodiscard]] std::size_t find(std::size_t instance, std::string_view path) const {
        const std::size_t whole = find_whole(instance, path);
        const std::size_t slash = path.find('/');
        if (whole != no_node || slash == std::string_view::npos) {
            return whole;
        }
        const std::size_t inner = find_whole(instance, path.substr(0, slash));
        return inner == no_node ? no_node : find(inner, path.substr(slash + 1));
    }

    [[nodiscard]] std::size_t get(std::size_t instance, std::string_view path) const {
        if (const std::size_t found = find(instance, path); found != no_node) {
            return found;
        }
        const std::string prefix = path_in(instance, "");
        xcore::detail::NameIndex names;
        for (std::size_t node = instance + 1;
             node < nodes_.size() && nodes_[node].path.starts_with(prefix); ++node) {
            names.push_back(std::string_view(nodes_[node].path).substr(prefix.size()));
        }
        return instance + 1 + names.at(path, "object");
    }

    void warn(const Place& place, const std::string& subject,
              const std::function<void()>& explain) {
        if (sources_.warned == nullptr || warnings_ == max_level_warnings ||
            !sources_.warned->insert(place.scope->file->path + '\n' + subject).second) {
            return;
        }
        try {
            explain();
        } catch (const xcore::Error& error) {
            ++warnings_;
            xcore::log(xcore::LogLevel::warning, context(place) + error.what());
        }
    }

    void lay_entry(const Place& place) {
        const Scope& scope = *place.scope;
        const LevelFile::Entry& entry = scope.file->entries[place.entry];
        const std::size_t node = scope.nodes[place.entry];
        const auto handle_of = [&](const Value& name) {
            const std::string path =
                name.is_number() ? std::to_string(name.as_integer()) : name.as_text();
            const std::size_t namesake = nearest_namesake(*scope.file, place.entry, path);
            const Object handle = node_handle(
                path == "." || namesake != 0 ? scope.nodes[namesake] : get(scope.nodes[0], path));
            return xcore::AnyHandle{handle.index, handle.generation};
        };
        const xcore::References references{{}, handle_of};
        const ComponentReading reading{
            sources_.objects, sources_.files, *scope.file, references,
            [&](const auto& subject, const auto& explain) { warn(place, subject, explain); }};
        try {
            if (place.entry > 0) {
                const std::size_t holder = scope.nodes[entry.parent];
                component_of<Parent>(nodes_[node]).object = node_handle(
                    entry.parent_part.empty() ? holder : get(holder, entry.parent_part));
            } else if (entry.components.find("parent") != nullptr) {
                fail(ErrorCode::bad_data, "it cannot have a 'parent'");
            }
            lay_components(nodes_[node], entry.components, reading);
            for (const LevelFile::Override& change : entry.overrides) {
                xcore::with_context(xcore::concat("override '", change.path, "'"),
                                    [&] { lay_override(node, change, reading); });
            }
        } catch (const xcore::Error& error) {
            fail(error.code(), context(place), error.what());
        }
    }

    // A prefab that loses an object must not break the levels that had changed it.
    void lay_override(std::size_t instance, const LevelFile::Override& change,
                      const ComponentReading& reading) {
        const std::size_t target = find(instance, change.path);
        if (target == no_node) {
            reading.warn(nodes_[instance].prefab + '/' + change.path, [&] {
                xcore::with_context("'overrides'", [&] { return get(instance, change.path); });
            });
            component_of<UnknownData>(nodes_[instance]).components["overrides"][change.path] =
                change.components;
        } else if (change.components.is_null()) {
            is_removed_[target] = true;
        } else {
            lay_components(nodes_[target], change.components, reading);
        }
    }

    // Walks up from each node to one that is settled, so that each is visited once.
    void spread_removal() {
        enum class Mark : std::uint8_t { none, on_the_way, settled };
        std::vector<Mark> marks{Mark::settled};
        marks.resize(nodes_.size());
        std::vector<std::size_t> way;
        for (std::size_t start = 1; start < nodes_.size(); ++start) {
            std::size_t node = start;
            for (; marks[node] == Mark::none; node = nodes_[node].parent()) {
                Object& parent = component_of<Parent>(nodes_[node]).object;
                parent = parent ? parent : node_handle(nodes_[node].instance);
                marks[node] = Mark::on_the_way;
                way.push_back(node);
            }
            if (marks[node] == Mark::on_the_way) {
                fail(ErrorCode::bad_data, scopes_.front().file->path, ": ",
                     object_label(nodes_[node].path), ": its 'parent' leads back to itself");
            }
            for (; !way.empty(); way.pop_back()) {
                marks[way.back()] = Mark::settled;
                is_removed_[way.back()] =
                    is_removed_[way.back()] || is_removed_[nodes_[way.back()].parent()];
            }
        }
    }

    void drop_removed() {
        // An object that was moved out of its instance still goes with that, and so do its
        // children.
        for (std::vector<bool> before; before.empty() || before != is_removed_;) {
            spread_removal();
            before = is_removed_;
            for (std::size_t node = 1; node < nodes_.size(); ++node) {
                is_removed_[node] = is_removed_[node] || is_removed_[nodes_[node].instance];
            }
        }
        if (std::find(is_removed_.begin(), is_removed_.end(), true) == is_removed_.end()) {
            return;
        }
        std::vector<Object> handles(nodes_.size());
        std::vector<Blueprint::Node> kept;
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            if (!is_removed_[node]) {
                handles[node] = node_handle(kept.size());
                kept.push_back(std::move(nodes_[node]));
            }
        }
        for (Blueprint::Node& node : kept) {
            node.instance = handles[node.instance].index;
            for (xcore::Any& component : node.components) {
                component = copy_for(component.ref(), handles);
            }
        }
        nodes_ = std::move(kept);
    }

    const BlueprintSources& sources_;
    const LevelFiles& files_;
    std::vector<Blueprint::Node>& nodes_;
    std::vector<bool> is_removed_;
    std::deque<Scope> scopes_;
    std::vector<Place> places_;  // An instance comes after the objects of its prefab.
    std::unordered_map<std::string, std::size_t> by_path_;
    std::unordered_map<std::string, std::size_t> by_name_;  // It is `no_node` if several have it.
    int warnings_ = 0;
};

}  // namespace

Blueprint make_blueprint(const std::shared_ptr<const LevelFile>& file,
                         const BlueprintSources& sources) {
    Blueprint blueprint;
    blueprint.nodes.reserve(read_prefabs(file, sources, blueprint.files));
    BlueprintBuilder(sources, blueprint).build(*file);
    return blueprint;
}

}  // namespace xworld::detail
