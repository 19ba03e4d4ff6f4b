#include <xworld/levels.hpp>

#include "levels/level_layout.hpp"
#include "levels/level_library.hpp"

#include <xcore/files/files.hpp>
#include <xcore/profile.hpp>

namespace xworld {
namespace {

using detail::library_of;

bool is_mounted_as(const World& world, const std::string& path, const std::filesystem::path& file) {
    std::error_code ignored;
    const auto place = world.assets.files().locate(path);
    return place && std::filesystem::equivalent(*place, file, ignored);
}

// Returns the path under which the mounts give a file that is on the disk.
std::string mounted_path(const World& world, const std::filesystem::path& file) {
    std::string path;
    for (auto rest = std::filesystem::absolute(file).lexically_normal(); rest.has_filename();
         rest = rest.parent_path()) {
        path = xcore::concat(xcore::to_utf8(rest.filename()), path.empty() ? "" : "/", path);
        if (is_mounted_as(world, path, file)) {
            return path;
        }
    }
    xcore::reject(xcore::to_utf8(file),
                  " is in no mounted folder, or a later mount has a file of the same name");
}

// The text is loaded on trial, so that no file is replaced by one that does not load.
std::unique_ptr<detail::LevelLayout> write_level_file(World& world, Object root,
                                                      const std::filesystem::path& file) {
    const xcore::ProfileScope scope("Save level");
    const std::string name = xcore::to_utf8(file);
    if (root && !world.objects.alive(root)) {
        xcore::fail(xcore::ErrorCode::invalid_handle, name, ": the object to save is dead");
    }
    library_of(world).refresh(world);
    std::unique_ptr<detail::LevelLayout> layout;
    std::string text;
    detail::LevelFile parsed = xcore::with_context(name, [&] {
        world.objects.check_types_are_named();
        layout = std::make_unique<detail::LevelLayout>(world, root);
        text = xcore::to_json(detail::write_level(world.objects, root, *layout));
        return detail::parse_level(name, text);
    });
    const detail::Blueprint trial = detail::LevelLibrary::trial_blueprint(world, std::move(parsed));
    for (const auto& [path, prefab] : trial.files) {
        if (path != name && is_mounted_as(world, path, file)) {
            xcore::reject(name, " would contain itself, since an object to save is an instance of ",
                          path, ". To write that level back, give its root");
        }
    }
    xcore::write_file(file, xcore::bytes_of(text));
    return layout;
}

// Without `takes_all`, an object stays a part of an instance that lies round the root.
void adopt_entries(World& world, Object root, const detail::LevelLayout& layout, bool takes_all) {
    for (const auto& [object, id] : layout.entries()) {
        const auto* part = world.objects.find<const Part>(object);
        if (part != nullptr && part->instance == root && part->id == id) {
            continue;
        }
        if (takes_all || part == nullptr || !world.objects.alive(part->instance) ||
            layout.contains(part->instance)) {
            world.objects.add(object, Part{root, id});
        }
    }
}

}  // namespace

void save_level(World& world, Object root, const std::filesystem::path& file) {
    const auto layout = write_level_file(world, root, file);
    if (world.objects.find<const Instance>(root) != nullptr) {
        adopt_entries(world, root, *layout, false);
    }
    reload_levels(world);
}

void make_prefab(World& world, Object root, const std::filesystem::path& file) {
    if (!root) {
        xcore::fail(xcore::ErrorCode::invalid_handle, xcore::to_utf8(file), ": the object is null");
    }
    // Only a file that is there can be looked up in the mounts.
    std::error_code ignored;
    std::string path = std::filesystem::exists(file, ignored) ? mounted_path(world, file) : "";
    const auto layout = write_level_file(world, root, file);
    try {
        path = path.empty() ? mounted_path(world, file) : path;
    } catch (const xcore::Error&) {
        std::filesystem::remove(file, ignored);
        throw;
    }
    adopt_entries(world, root, *layout, true);
    world.objects.add(root, Instance{path});
    reload_levels(world);
    static_cast<void>(library_of(world).blueprint(world, path));
}

}  // namespace xworld
