#pragma once

#include "levels/blueprint.hpp"
#include "world_state.hpp"

namespace xworld::detail {

/// The asset that a level's file is read into, in the background. It has one of the two.
struct LevelSource {
    std::shared_ptr<const LevelFile> json{};
    std::shared_ptr<const xcore::ModelOutline> model{};
};

/// Starts to read a level or a prefab.
[[nodiscard]] xcore::Asset<LevelSource> level_source(World& world, std::string_view path);
/// Waits for it, and throws if its file has an error now.
[[nodiscard]] std::shared_ptr<const LevelFile> level_file_of(
    const World& world, const xcore::Asset<LevelSource>& source);

/// Keeps the blueprint that each file's instances were made from, and updates both together.
class LevelLibrary final : public Extension {
public:
    /// Reads the files only if it has no blueprint of that path yet.
    [[nodiscard]] std::shared_ptr<const Blueprint> blueprint(World& world, std::string_view path);
    /// As `blueprint`, but of the files as they are now. It throws if one has an error.
    [[nodiscard]] std::shared_ptr<const Blueprint> fresh_blueprint(World& world,
                                                                   std::string_view path);
    /// Makes the blueprint of a file that is not in the mounts, and neither warns nor keeps it.
    [[nodiscard]] static Blueprint trial_blueprint(World& world, LevelFile file);

    /// Has the assets read again what may have changed on the disk.
    void check_files(World& world) const;
    /// Remakes the blueprints whose files the assets have read again, and updates their instances.
    void refresh(World& world);
    /// Drops the blueprints that have no instance and no other user.
    void forget_unused(const World& world);

    void before_tick(World& world) override { refresh(world); }
    void after_restore(World& world) override;

private:
    struct Input {
        xcore::Asset<LevelSource> source;
        std::uint64_t revision = 0;
        std::optional<xcore::FileStamp> stamp{};
    };

    struct Record {
        std::shared_ptr<const Blueprint> blueprint{};
        std::vector<Input> inputs{};  // What the last try read, even if that failed.
        std::uint64_t types_revision = 0;
        bool has_failed = false;

        [[nodiscard]] bool is_stale(const World& world) const;
    };

    void build(World& world, const std::string& path, Record& record);

    std::map<std::string, Record, std::less<>> records_;
    std::set<std::string> warned_;
};

[[nodiscard]] inline LevelLibrary& library_of(World& world) {
    return world.state().extension<LevelLibrary>();
}

}  // namespace xworld::detail
