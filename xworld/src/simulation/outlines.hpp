#pragma once

#include <xcore/assets/assets.hpp>
#include <xcore/model_outline.hpp>
#include <xgame/collision/triangle_mesh.hpp>

#include <map>
#include <set>

namespace xworld::detail {

/// One version of a model's outline, with what has been made from it.
class Outline {
public:
    /// Waits for the asset. One that has failed gives an empty outline and a warning.
    explicit Outline(xcore::Asset<xcore::ModelOutline> asset);

    [[nodiscard]] const xcore::ModelOutline& data() const { return *data_; }
    [[nodiscard]] bool is_missing() const { return asset_.failed(); }
    [[nodiscard]] bool is_outdated() const { return asset_.revision() != revision_; }

    /// Each of these is for one node, or else for the whole model. A node with no mesh stands for
    /// those below it. They throw if there is no such node, and are empty without triangles.
    [[nodiscard]] std::optional<xgame::TriangleMesh> mesh(std::optional<int> node);
    [[nodiscard]] std::optional<xgame::Shape> hull(std::optional<int> node);

    /// Logs, once for each name, that the model has no such clip.
    void warn_of_clip(const std::string& name, const xgame::Objects& objects, xgame::ObjectId id);

    bool is_wanted = true;  ///< It has been asked for in this tick.

private:
    xcore::Asset<xcore::ModelOutline> asset_;
    std::shared_ptr<const xcore::ModelOutline> data_;
    std::uint64_t revision_;
    std::map<std::optional<int>, std::optional<xgame::TriangleMesh>> meshes_;
    std::map<std::optional<int>, xgame::Shape> hulls_;
    std::set<std::string> missing_clips_;
};

/// The outlines that the rules are using, by their paths.
class Outlines {
public:
    explicit Outlines(xcore::Assets& assets) : assets_(assets) {}

    [[nodiscard]] const std::shared_ptr<Outline>& get(const std::string& path);
    /// Forgets those whose assets have been reloaded, and returns whether there were any.
    bool drop_outdated();
    /// Forgets those that nobody holds or has asked for since the last call.
    void drop_unused();

private:
    xcore::Assets& assets_;
    std::map<std::string, std::shared_ptr<Outline>> by_path_;
};

}  // namespace xworld::detail
