#include <xgame/collision/queries.hpp>

#include <xcore/error.hpp>

#include "collide/characters.hpp"
#include "collide/pairs.hpp"

#include <algorithm>

namespace bench {
namespace {

using xgame::Shape;

struct Solver {
    const char* name;
    PairSolver (*make)(const PairSet& set);
    std::size_t allowed_misses;  // Pairs over 1 mm out. A peer need only be doing the work.
};

Shape to_shape(const Solid& solid) {
    switch (solid.kind) {
    case Solid::Kind::capsule:
        return Shape::capsule(solid.radius, 2.0F * (solid.half_size().y + solid.radius));
    case Solid::Kind::box:
        return Shape::box(2.0F * solid.half_size());
    case Solid::Kind::hull:
        break;
    }
    return Shape::hull(solid.corners);
}

PairSolver xengine_solver(const PairSet& set) {
    std::vector<Shape> shapes(set.solids.size());
    std::ranges::transform(set.solids, shapes.begin(), to_shape);
    return [shapes, &set](std::span<float> distances) {
        for (std::size_t index = 0; index < set.pairs.size(); ++index) {
            const SolidPair& pair = set.pairs[index];
            const auto ask = [&](auto query) {
                return query(shapes[pair.first], pair.first_pose, shapes[pair.second],
                             pair.second_pose);
            };
            distances[index] = set.placing == Placing::apart
                                   ? ask(xgame::gap).value_or(xgame::Gap{}).distance
                                   : -ask(xgame::penetration).value_or(xgame::Penetration{}).depth;
        }
    };
}

std::vector<Solver> solvers() {
#ifdef BENCH_HAS_BULLET
    return {{"xengine", xengine_solver, 0}, {"bullet", bullet_solver, 50}};
#else
    return {{"xengine", xengine_solver, 0}};
#endif
}

std::string check(const PairSet& set) {
    std::string figures = "against brute force";
    for (const Solver& solver : solvers()) {
        std::vector<float> distances(set.pairs.size());
        solver.make(set)(distances);
        double worst = 0.0;
        std::size_t misses = 0;
        for (std::size_t index = 0; index < distances.size(); ++index) {
            const double error = std::abs(distances[index] - set.pairs[index].distance);
            worst = std::max(worst, error);
            misses += error <= 1e-3 ? 0 : 1;
        }
        const std::string found = xcore::concat(solver.name, " is at most ", worst * 1000.0,
                                                " mm out, and over 1 mm in ", misses, " pairs");
        if (misses > solver.allowed_misses) {
            xcore::fail(xcore::ErrorCode::bad_data, found);
        }
        figures += "; " + found;
    }
    return figures;
}

Workload workload(const char* name, Placing placing) {
    Workload result{name, {}, [placing] { return check(pair_set(placing)); }};
    for (const Solver& solver : solvers()) {
        const auto prepare = [solver, placing]() -> Step {
            const PairSet& set = pair_set(placing);
            return
                [solve = solver.make(set),
                 distances = std::vector<float>(set.pairs.size())]() mutable { solve(distances); };
        };
        result.contenders.push_back({solver.name, prepare});
    }
    return result;
}

}  // namespace

std::vector<Workload> collide_workloads() {
    return {workload("collide/distance", Placing::apart),
            workload("collide/penetration", Placing::overlapping), characters_workload()};
}

}  // namespace bench
