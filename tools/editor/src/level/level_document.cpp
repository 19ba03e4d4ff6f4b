// A level as a file and as a tree of objects.

#include "level/level_document.hpp"

#include <xcore/files/files.hpp>
#include <xworld/components/identity.hpp>
#include <xworld/level_editing.hpp>
#include <xworld/levels.hpp>
#include <xworld/view.hpp>

#include "core/files.hpp"
#include "core/session.hpp"
#include "level/asset_folders.hpp"
#include "level/play.hpp"
#include "level_panels/level_markers.hpp"

namespace xeditor {
namespace {

constexpr std::string_view new_level_json = R"({
  "version": 1,
  "environment": {"sky": {"ground": "#8a93a0"}},
  "objects": [
    {"name": "ground", "transform": {"position": [0, -0.5, 0]}, "collider": true,
     "primitive": {"size": [20, 1, 20], "color": "#8c9488"}}
  ]
})";

// Turns "crate 12" into "crate".
std::string_view without_number(std::string_view name) {
    const std::size_t last = name.find_last_not_of("0123456789");
    const bool is_numbered =
        last != std::string::npos && last + 1 < name.size() && name[last] == ' ';
    return is_numbered ? name.substr(0, last) : name;
}

// A relative mount may be beside the executable, as `Mounts::mount` allows.
std::filesystem::path whole_mount(const std::filesystem::path& mount) {
    std::error_code ignored;
    const bool is_here = std::filesystem::exists(mount, ignored);
    return std::filesystem::canonical(is_here ? mount : xcore::executable_folder() / mount,
                                      ignored);
}

}  // namespace

LevelDocument::LevelDocument(Session& its_session, const xworld::WorldOptions& options,
                             bool are_guessed)
    : SpatialDocument(its_session, options), has_guessed_mounts_(are_guessed), parents_(objects) {
    for (const std::filesystem::path& mount : options.mounts) {
        mounts_.push_back(whole_mount(mount));
    }
}

LevelDocument::~LevelDocument() {
    brush.reset();  // It may use an extension.
    extensions.clear();
}

Object LevelDocument::root() const {
    return objects.first<xworld::EditedLevel>();
}

Object LevelDocument::parent_of(Object object) const {
    const auto* parent = objects.find<const xworld::Parent>(object);
    return parent != nullptr ? parent->object : Object();
}

// It goes through the type, so that change trackers need not compare the component in each frame.
void LevelDocument::set_parent(Object object, Object parent) {
    xworld::Parent link{parent};
    objects.move_in(object, link);
}

bool LevelDocument::has_selected_objects() const {
    return selection().size() > (is_selected(root()) ? 1U : 0U);
}

std::vector<Object> LevelDocument::selected_tops() const {
    const Object top = root();
    std::vector<Object> tops;
    for (const Object object : selection()) {
        Object above = parent_of(object);
        for (std::size_t left = objects.size(); above && !is_selected(above) && left > 0; --left) {
            above = parent_of(above);
        }
        if (object != top && (!above || above == top)) {
            tops.push_back(object);
        }
    }
    return tops;
}

std::vector<Object> LevelDocument::with_descendants(std::span<const Object> tops) {
    if (links_.empty()) {
        objects.each<const xworld::Parent>([this](Object child, const xworld::Parent& parent) {
            links_.emplace_back(parent.object, child);
        });
        std::ranges::sort(links_);
    }
    std::vector<Object> family(tops.begin(), tops.end());
    for (std::size_t next = 0; next < family.size() && next <= objects.size(); ++next) {
        for (const auto& [parent, child] : std::ranges::equal_range(
                 links_, family[next], {}, &std::pair<Object, Object>::first)) {
            family.push_back(child);
        }
    }
    std::ranges::sort(family, {}, [this](Object object) { return objects.id_of(object); });
    return family;
}

Object LevelDocument::instance_of(Object object) const {
    const auto* part = objects.find<const xworld::Part>(object);
    return part != nullptr && parent_of(part->instance) ? part->instance : Object();
}

Object LevelDocument::owner_of(Object object) const {
    for (std::size_t depth = 0; depth < xworld::max_prefab_depth; ++depth) {
        const Object instance = instance_of(object);
        if (!instance) {
            break;
        }
        object = instance;
    }
    return object;
}

Object LevelDocument::add_object(std::string_view name, const glm::vec3& position) {
    const Object object =
        objects.spawn(xworld::Name{std::string(name)}, xworld::Parent{root()}, xcore::Transform{});
    move_object(object, position);
    number_names({&object, 1});
    select(object);
    return object;
}

void LevelDocument::move_object(Object object, const glm::vec3& position) {
    const auto* own = objects.find<const xcore::Transform>(object);
    xcore::Transform local = own != nullptr ? *own : xcore::Transform();
    world.set_world_transform(object, {position});
    local.position = objects.get<const xcore::Transform>(object).position;
    objects.move_in(object, local);
}

// A name that is taken gets the number after the highest that its stem has.
void LevelDocument::number_names(std::span<const Object> named) {
    std::map<std::string, int, std::less<>> uses;
    std::map<std::string, std::int64_t, std::less<>> highest;
    for (const Object object : named) {
        if (const auto* name = objects.find<const xworld::Name>(object)) {
            uses.emplace(name->text, 0);
            highest.emplace(without_number(name->text), 1);
        }
    }
    objects.each<const xworld::Name>([&](Object /*object*/, const xworld::Name& name) {
        const std::string_view text = name.text;
        const std::string_view stem = without_number(text);
        if (const auto use = uses.find(text); use != uses.end()) {
            ++use->second;
        }
        if (const auto top = highest.find(stem); top != highest.end() && stem != text) {
            top->second = std::max<std::int64_t>(
                top->second, xcore::parse_int(text.substr(stem.size() + 1)).value_or(0));
        }
    });
    for (const Object object : named) {
        const auto* name = objects.find<const xworld::Name>(object);
        if (name != nullptr && !name->text.empty() && uses[name->text]-- > 1) {
            const std::string stem(without_number(name->text));
            xworld::Name numbered{xcore::concat(stem, ' ', ++highest[stem])};
            objects.move_in(object, numbered);
        }
    }
}

void LevelDocument::refuse_own_file() const {
    const std::string own = file.empty() ? "" : asset_path(file);
    if (objects.get<const xworld::EditedLevel>(root()).prefabs.find(own) != nullptr) {
        xcore::reject("a level cannot contain itself, and that would put ", own, " in it");
    }
}

std::string LevelDocument::asset_path(const std::filesystem::path& path) const {
    std::error_code ignored;
    const auto whole =
        std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
    for (std::size_t index = mounts_.size(); index-- > 0;) {
        const std::filesystem::path inside = whole.lexically_relative(mounts_[index]);
        if (!inside.empty() && *inside.begin() != "..") {
            return xcore::normal_path(xcore::to_utf8(inside));
        }
    }
    return {};
}

void LevelDocument::follow_first_save() {
    if (has_guessed_mounts_ && !file.empty()) {
        has_guessed_mounts_ = false;
        mounts_ = find_asset_folders(file);
        for (const std::filesystem::path& folder : mounts_) {
            world.assets.files().mount(folder);
        }
    }
}

void LevelDocument::start() {
    xworld::open_level(world, new_level_json);
}

void LevelDocument::load(xcore::ByteView bytes) {
    xworld::open_level(world, xcore::text_of(bytes), {xcore::to_utf8(file.filename())});
    for (const auto& extension : extensions) {
        extension->after_load();
    }
}

std::vector<OutputFile> LevelDocument::encode(const std::filesystem::path& path) {
    const std::string json = xworld::level_json(world, root(), path);
    const xcore::ByteView bytes = xcore::bytes_of(json);
    std::vector<OutputFile> files{{path, {bytes.begin(), bytes.end()}}};
    for (const auto& extension : extensions) {
        extension->encode(path, files);
    }
    return files;
}

std::vector<std::string> LevelDocument::losses() {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(file, ignored) &&
        json_has_comments(xcore::text_of(xcore::read_file(file)))) {
        return {"The comments in the file."};
    }
    return {};
}

// All that is saved is below the root. So an object without a parent gets the root, and one whose
// parent has died dies too, however a script or the Inspector has brought that about.
void LevelDocument::before_commit() {
    const Object top = root();
    if (!top) {
        xcore::reject("the root of a level cannot be deleted");
    }
    bool has_changed = objects.count<xworld::Parent>() + 1 != objects.size();
    parents_.update([&](Object /*object*/, const auto* /*now*/, const auto* /*before*/) {
        has_changed = true;
    });
    if (!has_changed) {
        return;
    }
    objects.remove<xworld::Parent>(top);
    static_cast<void>(world.children({}));  // That cuts any circle.
    for (const Object object : objects.all()) {
        const Object parent = parent_of(object);
        if (parent && !objects.alive(parent)) {
            world.kill(object);
        } else if (!parent && object != top &&
                   std::ranges::any_of(objects.components_of(object), [](xcore::ConstAnyRef one) {
                       return !one.type->is_internal;
                   })) {
            set_parent(object, top);
        }
    }
}

void LevelDocument::after_change() {
    follow_first_save();
    links_.clear();
    if (markers_) {
        markers_->after_change(std::exchange(is_dragged_, false));
    }
    for (const auto& extension : extensions) {
        extension->after_change();
    }
}

bool LevelDocument::is_optional(const xcore::Type& type) const {
    return !type.is_internal && !objects.is_transient(type) &&
           &type != &xcore::type_of<xworld::Parent>() &&
           &type != &xcore::type_of<xcore::Transform>();
}

}  // namespace xeditor
