// The old save is first copied to the previous one's place, and only then replaced. Both writes are
// atomic, so at every instant the newest whole save is under the name that the game gave.

#include <xworld/saves.hpp>

#include <xcore/detail/file_limit.hpp>
#include <xcore/files/mapped_file.hpp>
#include <xcore/log.hpp>

#include "saves/envelope.hpp"
#include "saves/world_bytes.hpp"
#include "world_state.hpp"

#include <limits>

namespace xworld {
namespace {

namespace fs = std::filesystem;
using xcore::ErrorCode;

// A save that is given no options by mistake would have today's data under an old version, and the
// next load would upgrade that a second time.
struct VersionInUse final : detail::Extension {
    int version = std::numeric_limits<int>::min();
};

fs::path with_save_suffix(fs::path path, const char* suffix) {
    path += suffix;
    return path;
}

// Returns nothing if there is no such file.
std::optional<xcore::Bytes> read_save_if_there(const fs::path& path) {
    try {
        return xcore::detail::read_file_up_to(path, max_save_bytes);
    } catch (const xcore::Error& error) {
        if (error.code() != ErrorCode::not_found) {
            throw;
        }
        return std::nullopt;
    }
}

bool is_whole_save_file(const fs::path& path) {
    try {
        return detail::is_whole_save(xcore::MappedFile(path).bytes());
    } catch (const xcore::Error&) {
        return false;
    }
}

void make_save_folder(const fs::path& folder) {
    std::error_code failure;
    if (!folder.empty() && !fs::create_directories(folder, failure) && failure) {
        xcore::fail(ErrorCode::io, "cannot make the folder '", xcore::to_utf8(folder),
                    "': ", failure.message());
    }
}

void replace_save(const fs::path& path, xcore::ByteView bytes) {
    const std::optional<xcore::Bytes> old = read_save_if_there(path);
    if (!old || old->empty()) {
        xcore::write_file(path, bytes);
        return;
    }
    // What is not a whole save may be worth a repair, or be another file altogether.
    const bool is_whole = detail::is_whole_save(*old);
    const fs::path aside = is_whole ? previous_save(path) : with_save_suffix(path, ".damaged");
    const std::optional<xcore::Bytes> older = read_save_if_there(aside);
    xcore::write_file(aside, *old);
    try {
        xcore::write_file(path, bytes);
    } catch (const xcore::Error&) {
        std::error_code ignored;
        older ? xcore::write_file(aside, *older) : static_cast<void>(fs::remove(aside, ignored));
        throw;
    }
    if (!is_whole) {
        xcore::log(xcore::LogLevel::warning,
                   xcore::concat("'", xcore::to_utf8(path), "' was not a whole save; it is now '",
                                 xcore::to_utf8(aside), "'"));
    }
}

}  // namespace

fs::path previous_save(const fs::path& path) {
    return with_save_suffix(path, ".previous");
}

void save_game(World& world, const fs::path& path, const SaveOptions& options) {
    xcore::with_context(xcore::concat("cannot save '", xcore::to_utf8(path), "'"), [&] {
        const xcore::Bytes bytes = detail::encode_world(world, options);
        int& version = world.state().extension<VersionInUse>().version;
        if (options.version < version) {
            xcore::reject("its options say version ", options.version,
                          ", but this world has been "
                          "loaded or saved as version ",
                          version, ". Give every call the same");
        }
        make_save_folder(path.parent_path());
        replace_save(path, bytes);
        version = options.version;
    });
}

SaveInfo load_game(World& world, const fs::path& path, const SaveOptions& options) {
    const std::string context = xcore::concat("cannot load '", xcore::to_utf8(path), "'");
    const xcore::Bytes bytes = xcore::detail::read_file_up_to(path, max_save_bytes);
    const fs::path previous = previous_save(path);
    if (detail::is_whole_save(bytes) || !is_whole_save_file(previous)) {
        SaveInfo info = detail::load_world(world, bytes, options, context);
        world.state().extension<VersionInUse>().version = options.version;
        return info;
    }
    const std::string problem =
        xcore::concat(context, ": it is damaged, but the save before it is whole: '",
                      xcore::to_utf8(previous), "'");
    if (!options.fall_back) {
        xcore::fail(ErrorCode::bad_data, problem);
    }
    SaveInfo info = load_game(world, previous, options);
    xcore::log(xcore::LogLevel::warning, problem + ", which has been loaded in its place");
    info.problem = problem;
    return info;
}

std::optional<SaveInfo> read_save_info(const fs::path& path) {
    try {
        const xcore::MappedFile file(path);
        return xcore::with_context(xcore::concat("cannot read '", xcore::to_utf8(path), "'"),
                                   [&] { return detail::open_save_info(file.bytes()); });
    } catch (const xcore::Error& error) {
        if (error.code() == ErrorCode::not_found) {
            return std::nullopt;
        }
        return SaveInfo{.problem = error.what()};
    }
}

}  // namespace xworld
