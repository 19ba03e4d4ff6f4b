#pragma once

#include "levels/blueprint.hpp"

#include <xworld/world.hpp>

namespace xworld::detail {

/// Reads prefabs from the copies that an `EditedLevel` keeps, and from the mounts if it has none.
class PrefabCopies {
public:
    explicit PrefabCopies(World& world, Value copies = Value::Map())
        : world_(world), copies_(std::move(copies)) {}

    /// Returns the copies, with those that have been made meanwhile.
    [[nodiscard]] const Value& copies() const { return copies_; }
    void add(LevelFile file);
    [[nodiscard]] std::shared_ptr<const LevelFile> file(const std::string& path);
    [[nodiscard]] std::shared_ptr<const Blueprint> blueprint(const std::string& path);
    /// Expands a file that is not one of the copies.
    [[nodiscard]] Blueprint expand(LevelFile level, std::set<std::string>* warned = nullptr);
    /// As `expand`, but each prefab that lacks a file, at any depth, gets an empty stand-in.
    [[nodiscard]] Blueprint expand_leniently(LevelFile level, bool warns);
    /// Returns whether the mounts now give something else than one of the copies.
    [[nodiscard]] bool is_stale();

private:
    [[nodiscard]] BlueprintSources sources(std::set<std::string>* warned = nullptr);
    [[nodiscard]] std::optional<std::string> find_missing(const std::string& path) const;

    World& world_;
    Value copies_;
    LevelFiles files_;
    std::map<std::string, std::shared_ptr<const Blueprint>> blueprints_;
};

}  // namespace xworld::detail
