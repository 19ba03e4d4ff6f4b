#include "levels/level_file.hpp"

#include <xworld/levels.hpp>

#include <xcore/error.hpp>
#include <xcore/files/mounts.hpp>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace xworld::detail {
namespace {

using xcore::ErrorCode;
using xcore::fail;

/// The children of an object, or of the object inside it at `part`.
struct ChildList {
    std::string part;
    Value::List objects;
};

// Removes a keyword from an object, and calls `use` with its value unless that is null.
template <typename Use>
void take_keyword(Value& object, const char* keyword, const Use& use) {
    if (std::optional<Value> value = object.take(keyword); value && !value->is_null()) {
        xcore::with_context(xcore::concat("'", keyword, "'"), [&] { use(*value); });
    }
}

// Takes the children and the overrides from an object or an override, which leaves its components.
void take_contents(Value& object, const std::string& part, LevelFile::Entry& entry,
                   std::vector<ChildList>& children) {
    if (object.as_map().size() > max_object_names) {
        fail(ErrorCode::too_large, "it has more than ", max_object_names, " components");
    }
    for (const char* keyword : {"objects", "children"}) {
        take_keyword(object, keyword,
                     [&](Value& list) { children.push_back({part, std::move(list.as_list())}); });
    }
    take_keyword(object, "overrides", [&](Value& overrides) {
        for (Value::Member& member : overrides.as_map()) {
            const std::string path = part.empty() ? member.name : part + '/' + member.name;
            if (member.value == Value(false)) {
                member.value = {};
            } else if (!member.value.is_null()) {
                xcore::with_context(object_label(member.name),
                                    [&] { take_contents(member.value, path, entry, children); });
            }
            entry.overrides.push_back({path, std::move(member.value)});
        }
    });
    for (const Value::Member& member : object.as_map()) {
        if (is_keyword(member.name)) {
            fail(ErrorCode::bad_data, "'", member.name, "' cannot be given here");
        }
    }
}

// A bad path stays as it was typed. It fails when it is read, where more can be said of it.
std::string prefab_path(const std::string& path) {
    try {
        return xcore::normal_path(path);
    } catch (const xcore::Error&) {
        return path;
    }
}

void take_keywords(Value& object, LevelFile::Entry& entry, std::vector<ChildList>& children) {
    if (const Value* name = object.find("name"); name != nullptr && name->is_text()) {
        entry.name = name->as_text();
    }
    take_keyword(object, "id", [&](const Value& id) {
        std::string text = id.is_number() ? std::to_string(id.as_integer()) : id.as_text();
        if (!is_valid_id(text)) {
            fail(ErrorCode::bad_data, "'", text, "' is empty, is '.' or has a '/'");
        }
        entry.id = std::move(text);
    });
    take_keyword(object, "prefab",
                 [&](const Value& prefab) { entry.prefab = prefab_path(prefab.as_text()); });
    take_contents(object, "", entry, children);
    if (entry.prefab.empty() && !entry.overrides.empty()) {
        fail(ErrorCode::bad_data, "it has 'overrides', but no 'prefab'");
    }
}

void check_level_version(Value& root) {
    if (!root.is_map() || root.find("version") == nullptr || root.at("version").is_null()) {
        fail(ErrorCode::bad_data, "a level or a prefab starts with {\"version\": ", level_version,
             ", but this has no 'version'");
    }
    take_keyword(root, "version", [](const Value& value) {
        const std::int64_t version = value.as_integer();
        if (version > level_version) {
            fail(ErrorCode::unsupported, version, " is newer than this program, which reads up to ",
                 level_version);
        }
        if (version < 1) {
            fail(ErrorCode::bad_data, "versions start at 1, but this is ", version);
        }
    });
}

}  // namespace

void add_entry(LevelFile& file, Value object, std::size_t parent, std::string parent_part) {
    const std::size_t index = file.entries.size();
    LevelFile::Entry entry{.parent = parent, .parent_part = std::move(parent_part)};
    std::vector<ChildList> children;
    try {
        take_keywords(object, entry, children);
    } catch (const xcore::Error& error) {
        const std::string& known_as = entry.id.empty() ? entry.name : entry.id;
        fail(error.code(),
             index > 0 && known_as.empty() ? xcore::concat("object number ", index)
                                           : object_label(known_as),
             ": ", error.what());
    }
    if (index == 0) {
        entry.id.clear();  // It is whatever the instance is called.
    }
    entry.components = std::move(object);
    file.entries.push_back(std::move(entry));
    for (ChildList& list : children) {
        for (Value& child : list.objects) {
            add_entry(file, std::move(child), index, list.part);
        }
    }
}

void complete_ids(LevelFile& file) {
    const auto entries = std::span(file.entries).subspan(1);
    std::unordered_set<std::string_view> ids;
    std::unordered_map<std::string_view, int> name_counts;
    for (const LevelFile::Entry& entry : entries) {
        if (!entry.id.empty() && !ids.insert(entry.id).second) {
            fail(ErrorCode::bad_data, "two objects have the id '", entry.id, "'");
        }
        ++name_counts[entry.name];
    }
    for (LevelFile::Entry& entry : entries) {
        if (entry.id.empty() && is_valid_id(entry.name) && name_counts[entry.name] == 1 &&
            ids.insert(entry.name).second) {
            entry.id = entry.name;
        }
    }
    std::unordered_map<std::string, int> kind_counts;
    for (LevelFile::Entry& entry : entries) {
        if (entry.id.empty()) {
            const std::string kind = kind_of(entry.name, entry.prefab);
            do {
                entry.id = xcore::concat(kind, '#', ++kind_counts[kind]);
            } while (!ids.insert(entry.id).second);
            entry.is_numbered = true;
        }
    }
}

LevelFile parse_level(std::string path, std::string_view json) {
    if (json.size() > max_level_bytes) {
        fail(ErrorCode::too_large, "it is larger than ", max_level_bytes >> 20U, " MiB");
    }
    LevelFile file{.path = std::move(path), .bytes = json.size()};
    Value root = xcore::parse_json(json);
    check_level_version(root);
    add_entry(file, std::move(root), 0);
    complete_ids(file);
    return file;
}

bool is_keyword(std::string_view name) {
    return std::ranges::find(level_keywords, name) != level_keywords.end();
}

bool is_valid_id(std::string_view id) {
    return !id.empty() && id != "." && id.find('/') == std::string_view::npos;
}

std::string kind_of(std::string name, const std::string& prefab) {
    if (name.empty()) {
        name = prefab.substr(prefab.rfind('/') + 1);
        name = name.substr(0, name.find('.'));
    }
    std::ranges::replace(name, '/', '_');
    return name.empty() ? "object" : name;
}

std::string object_label(std::string_view id) {
    return id.empty() ? "the root object" : xcore::concat("object '", id, "'");
}

}  // namespace xworld::detail
