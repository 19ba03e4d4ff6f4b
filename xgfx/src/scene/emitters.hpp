#pragma once

#include "particles/particle_system.hpp"
#include "scene/renderables.hpp"

namespace xgfx::detail {

/// The emitters of a scene. Each is a row with a material of its own and a billboard that only
/// stands for its particles, so it is culled, hidden, tinted and sorted like any other.
class Emitters final : public RowListener {
public:
    Emitters(Hierarchy& hierarchy, Materials& materials, Appearances& appearances,
             Renderables& renderables);

    Row add(const EmitterDesc& desc, const Placement& placement);

    // Each of these throws unless the row is an emitter's.

    [[nodiscard]] ParticleSystem& system(Row row) { return *entry(row).system; }
    void set(Row row, const EmitterDesc& desc);
    /// The hierarchy must be up to date.
    void burst(Row row, std::size_t count);

    /// Ages and adds particles, and removes the rows that ask for it when they are done. The
    /// hierarchy must be up to date.
    void advance(float seconds);
    /// Works out where particles are, and marks the rows whose bounds that may have changed.
    void trace();

private:
    struct Entry {
        std::shared_ptr<ParticleSystem> system;
        std::shared_ptr<MeshData> proxy;
        Material material;
    };

    [[nodiscard]] Entry& entry(Row row);
    void on_row_removed(Row row) override { entries_.erase(row); }

    Hierarchy* hierarchy_;
    Materials* materials_;
    Appearances* appearances_;
    Renderables* renderables_;
    std::map<Row, Entry> entries_;
    std::vector<Node> done_;
    std::uint32_t next_seed_ = 0;
    bool traced_ = true;
};

}  // namespace xgfx::detail
