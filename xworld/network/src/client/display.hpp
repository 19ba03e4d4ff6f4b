#pragma once

#include "client/replicas.hpp"
#include "peer.hpp"

namespace xworld::detail {

/// Makes a client's objects what the samples say that they were at the moment that is shown.
///
/// An object is there only while its parent is, and a reference is null until its object is there.
class Display {
public:
    Display(Peer& peer, Replicas& replicas)
        : peer_(peer), objects_(peer.world.objects), replicas_(replicas) {}

    /// Throws an `Error` if it is too long.
    void set_catalogue(Catalogue catalogue);
    /// Shows that moment. The object with the id `predicted` is made but then left alone. Objects
    /// that are older than `new_ticks` when they come are `Resumed`.
    void show(double clock, xgame::ObjectId predicted, double new_ticks);
    /// Gives the predicted object all of its newest sample, but for an `Animation` that has had no
    /// cue. Returns false if it has to wait for its parent, or has to be made anew.
    [[nodiscard]] bool rewind(Replica& replica);

    [[nodiscard]] bool has_catalogue() const { return !catalogue_.entries.empty(); }

private:
    // What one of the catalogue's types is here.
    struct LocalType {
        const xcore::Type* named = nullptr;  // The replicated type that has its name.
        std::optional<Layout> layout{};      // It has one only if their fields are the same.
        bool was_warned_of = false;
    };

    void match_types();
    [[nodiscard]] const LocalType& local_type(std::uint32_t type) const;
    [[nodiscard]] const Sample* due_sample(const Replica& replica) const;
    [[nodiscard]] const Sample* missed_effect(const Replica& replica, const Sample& due) const;
    void kill_dying();
    void advance(Replica& replica, int depth);
    [[nodiscard]] bool has_parent(const Replica& replica, const Sample& sample, int depth);
    void make_object(Replica& replica, const Sample& sample);
    void warn_of_type(std::uint32_t type);
    void apply(Replica& replica, const Sample& sample, bool rewrites);
    void remove_missing(const Replica& replica, const Image& before, const Image& now);
    void blend(Replica& replica, const Sample& sample);
    void write(Object object, const Layout& layout, const Reading& reading);
    void relink();

    Peer& peer_;
    xgame::Objects& objects_;
    Replicas& replicas_;
    Catalogue catalogue_;
    std::vector<LocalType> types_;
    std::uint64_t types_revision_ = 0;

    double clock_ = 0.0;
    double new_ticks_ = 0.0;
    xgame::ObjectId predicted_ = 0;
    std::uint64_t round_ = 0;
    std::vector<Object> dying_;
    std::vector<Object> family_;
    std::vector<std::pair<Object, Arrived>> arrivals_;
};

}  // namespace xworld::detail
