#include <xcore/files/user_folder.hpp>

#include <xcore/error.hpp>
#include <xcore/files/files.hpp>

#include "files/platform.hpp"

#include <algorithm>

namespace xcore {
namespace {

// These are the rules of Windows, which are the strictest.
bool is_portable_name(std::string_view name) {
    const auto is_control = [](char letter) { return static_cast<unsigned char>(letter) < ' '; };
    const std::string stem = to_lower(name.substr(0, name.find('.')));
    const bool is_port = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
                         stem[3] >= '1' && stem[3] <= '9';
    const bool is_device =
        is_port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
    return !name.empty() && !name.ends_with('.') && !name.ends_with(' ') && !is_device &&
           name.find_first_of("/\\:*?\"<>|") == std::string_view::npos &&
           std::ranges::none_of(name, is_control);
}

}  // namespace

std::filesystem::path user_folder(std::string_view game, UserFolder kind) {
    if (!is_portable_name(game)) {
        reject("the game's name '", game, "' cannot be that of a folder on every system");
    }
    std::filesystem::path folder = platform::user_folder(path_from_utf8(game), kind);
    std::error_code failure;
    std::filesystem::create_directories(folder, failure);
    if (failure) {
        fail(ErrorCode::io, "cannot create '", to_utf8(folder), "': ", failure.message());
    }
    return folder;
}

}  // namespace xcore
