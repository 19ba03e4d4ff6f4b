// A load first decodes everything into a draft, which is where it can fail. Only then does it end
// the old world, wholly, so that the destructors and `halt`s of that never meet the new one.

#include "saves/world_bytes.hpp"

#include <xcore/error.hpp>
#include <xcore/log.hpp>
#include <xcore/profile.hpp>

#include "saves/draft.hpp"
#include "saves/envelope.hpp"
#include "world_state.hpp"

namespace xworld {
namespace detail {
namespace {

// A save would hold half a tick, and a load would destroy what the caller is working on.
void check_between_ticks(World& world) {
    if (world.state().is_ticking || world.objects.is_busy()) {
        xcore::reject(
            "that cannot be done during a tick, a handler or `each`. Set a flag there, "
            "and make the call after `World::tick` has returned");
    }
}

void check_game_version(int saved, int current) {
    if (saved > current) {
        xcore::fail(xcore::ErrorCode::unsupported, "it is from version ", saved,
                    " of the game, which is newer than this one, version ", current);
    }
}

// The mods that the last load went without, and the objects that may hold their data.
struct MissingMods final : Extension {
    std::vector<ModVersion> mods;
    std::vector<Object> holders;
};

const ModVersion* mod_called(const std::vector<ModVersion>& mods, const std::string& name) {
    const auto found = std::ranges::find(mods, name, &ModVersion::name);
    return found != mods.end() ? &*found : nullptr;
}

std::vector<ModVersion> mods_to_save(World& world) {
    const auto& missing = world.state().extension<MissingMods>();
    std::vector<ModVersion> mods = world.mods;
    if (std::ranges::any_of(missing.holders,
                            [&](Object one) { return world.objects.alive(one); })) {
        std::ranges::copy_if(missing.mods, std::back_inserter(mods), [&](const ModVersion& mod) {
            return mod_called(world.mods, mod.name) == nullptr;
        });
    }
    return mods;
}

void note_missing_mods(World& world, SaveInfo& info) {
    for (const ModVersion& saved : info.mods) {
        const ModVersion* loaded = mod_called(world.mods, saved.name);
        if (loaded == nullptr) {
            info.missing_mods.push_back(saved);
        }
        if (loaded == nullptr || *loaded != saved) {
            xcore::log(
                xcore::LogLevel::warning,
                xcore::concat("the save was made with the mod '", saved.name, "' ", saved.version,
                              loaded == nullptr ? ", which is missing; its data is kept"
                                                : ", which is now " + loaded->version));
        }
    }
    auto& missing = world.state().extension<MissingMods>();
    missing.mods = info.missing_mods;
    missing.holders = missing.mods.empty() ? std::vector<Object>() : world.objects.all();
}

}  // namespace

xcore::Bytes encode_world(World& world, const SaveOptions& options) {
    const xcore::ProfileScope scope("Saving");
    check_between_ticks(world);
    const Progress progress = prepare_save(world);
    return seal_save({.version = options.version,
                      .ticks = progress.ticks,
                      .seconds = progress.seconds,
                      .summary = options.summary,
                      .mods = mods_to_save(world)},
                     write_save_contents(world, progress));
}

SaveInfo load_world(World& world, xcore::ByteView bytes, const SaveOptions& options,
                    std::string_view context) {
    const xcore::ProfileScope scope("Loading a save");
    SaveInfo info;
    SaveDraft draft;
    SaveContents contents = xcore::with_context(context, [&] {
        check_between_ticks(world);
        OpenedSave save = open_save(bytes);
        info = std::move(save.info);
        check_game_version(info.version, options.version);
        SaveContents read = read_save_contents(save.contents);
        draft = decode_save(read, world.objects, info.version, options);
        return read;
    });
    // These are the ones that have been checked.
    contents.progress.ticks = info.ticks;
    contents.progress.seconds = info.seconds;

    world.objects.clear();
    draft.move_into(world.objects);
    world.random = contents.random;
    note_missing_mods(world, info);
    finish_restore(world, contents.progress);
    world.objects.broadcast(Restored{info.version});
    world.objects.sweep();
    return info;
}

}  // namespace detail

xcore::Bytes save_to_bytes(World& world, const SaveOptions& options) {
    return xcore::with_context("cannot save", [&] { return detail::encode_world(world, options); });
}

SaveInfo load_from_bytes(World& world, xcore::ByteView bytes, const SaveOptions& options) {
    return detail::load_world(world, bytes, options, "cannot load the save");
}

}  // namespace xworld
