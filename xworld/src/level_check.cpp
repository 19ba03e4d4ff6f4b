#include <xworld/level_check.hpp>

#include "levels/level_library.hpp"

namespace xworld {

void check_level(World& world, std::string_view path) {
    const xcore::Bytes bytes = world.assets.files().read(path);
    detail::LevelFile file = xcore::with_context(
        path, [&] { return detail::parse_level(xcore::normal_path(path), xcore::text_of(bytes)); });
    static_cast<void>(detail::LevelLibrary::trial_blueprint(world, std::move(file)));
}

}  // namespace xworld
