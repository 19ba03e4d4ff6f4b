#include <xworld/navigation.hpp>

#include <xworld/components/identity.hpp>
#include <xworld/components/solids.hpp>

#include <xcore/profile.hpp>
#include <xgame/change_tracker.hpp>
#include <xgame/navigation/crowd.hpp>

#include "loose_bodies.hpp"
#include "mirror.hpp"
#include "simulation/simulation.hpp"

namespace xworld {
namespace {

xgame::NavVolume box_volume(const glm::vec3& size, const glm::vec3& offset, Transform placed) {
    placed.position = transform_point(to_affine(placed), offset);
    return {xgame::Shape::box(size), placed};
}

}  // namespace

class detail::NavigationState {
public:
    NavigationState(World& world, const xgame::NavOptions& options)
        : mesh(world.solids, with_rule(options)), world_(world) {
        world.objects.add_types<NavAgent, NavLink, NavObstacle, NavArea, NavIgnore>();
        trackers_.emplace_back(world.objects, xcore::type_of<Character>());
        trackers_.emplace_back(world.objects, xcore::type_of<NavIgnore>());
    }

    // Brings the mesh up to date with the components.
    void update() {
        world_.update_solids();
        reconsider_movers();
        obstacles_.update(world_, mesh, [this](const NavObstacle& box, const Transform& placed) {
            xgame::NavVolume volume = box_volume(box.size, box.offset, placed);
            volume.blocks = true;
            return mesh.add_volume(volume);
        });
        areas_.update(world_, mesh, [this](const NavArea& box, const Transform& placed) {
            xgame::NavVolume volume = box_volume(box.size, box.offset, placed);
            volume.area = box.area;
            return mesh.add_volume(volume);
        });
        links_.update(world_, mesh, [this](NavLink link, const Transform& placed) {
            link.start = transform_point(to_affine(placed), link.start);
            link.end = transform_point(to_affine(placed), link.end);
            return mesh.add_link(link);
        });
    }

    void steer(float seconds) {
        xgame::Objects& objects = world_.objects;
        steered_.clear();
        try {
            objects.each<NavAgent>([&](Object object, NavAgent& agent) {
                on_behalf_of(world_, object, "nav_agent", [&] {
                    crowd_.add(agent, body_of(object));
                    steered_.push_back({object, &agent, agent.velocity != glm::vec3(0.0F)});
                });
            });
            objects.each<const Character>([&](Object object, const Character& /*character*/) {
                if (objects.find<const NavAgent>(object) == nullptr) {
                    on_behalf_of(world_, object, "character",
                                 [&] { crowd_.add_bystander(body_of(object)); });
                }
            });
        } catch (...) {
            crowd_ = xgame::Crowd();
            throw;
        }
        crowd_.steer(mesh, seconds);
        for (const Steered& steered : steered_) {
            drive(steered);
        }
    }

    xgame::NavMesh mesh;

private:
    struct Steered {
        Object object;
        const NavAgent* agent;
        bool was_moving;
    };

    xgame::NavOptions with_rule(xgame::NavOptions options) {
        options.includes = [this, own = options.includes](xgame::Collider collider) {
            return !moves(collider) && (!own || own(collider));
        };
        return options;
    }

    [[nodiscard]] bool moves(xgame::Collider collider) const {
        const xgame::Objects& objects = world_.objects;
        Object object = world_.object_of(collider);
        for (std::size_t depth = 0; objects.alive(object) && depth <= objects.count<Parent>();
             ++depth) {
            if (objects.find<Character>(object) != nullptr ||
                objects.find<NavIgnore>(object) != nullptr) {
                return true;
            }
            const auto* parent = objects.find<Parent>(object);
            object = parent != nullptr ? parent->object : Object();
        }
        return loose_.includes && loose_.includes(collider);
    }

    void reconsider(Object object) {
        if (world_.objects.alive(object)) {
            world_.state().simulation->hierarchy.collect(object, family_);
            for (const Object member : family_) {
                mesh.reconsider(world_.collider_of(member));
            }
        }
    }

    // A collider can begin or cease to count without changing, when its object or a parent does.
    void reconsider_movers() {
        while (body_trackers_.size() < loose_.types.size()) {
            body_trackers_.emplace_back(world_.objects, *loose_.types[body_trackers_.size()]);
        }
        for (xgame::AnyChangeTracker& tracker : body_trackers_) {
            while (const auto change = tracker.next()) {
                reconsider(change->object);
            }
        }
        for (xgame::AnyChangeTracker& tracker : trackers_) {
            while (const auto change = tracker.next()) {
                if (change->now.data == nullptr || change->before.data == nullptr) {
                    reconsider(change->object);
                }
            }
        }
        parents_.update([this](Object object, const Parent* /*now*/, const Parent* /*before*/) {
            reconsider(object);
        });
    }

    [[nodiscard]] xgame::CrowdBody body_of(Object object) const {
        const glm::vec3 feet = world_.world_transform(object).position;
        if (const auto* character = world_.objects.find<const Character>(object)) {
            return {feet, character->radius, character->height, character->real_velocity()};
        }
        return {feet, mesh.options().character.radius, mesh.options().character.height};
    }

    // A character whose agent stands still is left to the game, for a knock-back or a lunge.
    void drive(const Steered& steered) {
        const NavAgent& agent = *steered.agent;
        if (!steered.was_moving && agent.velocity == glm::vec3(0.0F) && !agent.vertical_speed &&
            agent.status != NavStatus::moving) {
            return;
        }
        if (auto* character = world_.objects.find<Character>(steered.object)) {
            character->velocity = agent.velocity;
            if (agent.vertical_speed) {
                character->state.vertical_speed = *agent.vertical_speed;
            }
        }
    }

    World& world_;
    xgame::Crowd crowd_;
    std::vector<Steered> steered_;
    Mirror<NavObstacle, xgame::NavVolumeId> obstacles_;
    Mirror<NavArea, xgame::NavVolumeId> areas_;
    Mirror<NavLink, xgame::NavLinkId> links_;

    const LooseBodies& loose_ = world_.state().extension<LooseBodies>();
    std::vector<xgame::AnyChangeTracker> body_trackers_;
    std::vector<xgame::AnyChangeTracker> trackers_;  // Of the other types that `moves` looks for.
    xgame::ChangeTracker<Parent> parents_{world_.objects};
    std::vector<Object> family_;
};

Navigation::Navigation(World& world, const xgame::NavOptions& options)
    : System(world, Stage::steering),
      state_(std::make_unique<detail::NavigationState>(world, options)) {}

Navigation::~Navigation() = default;

xgame::NavMesh& Navigation::mesh() {
    std::ignore = world();  // That throws if the world has gone.
    state_->update();
    return state_->mesh;
}

void Navigation::draw(xgame::NavDrawing& drawing, const xcore::Aabb& within) {
    mesh().draw(drawing, within);
    world().objects.each<const NavAgent>([&](Object object, const NavAgent& agent) {
        if (agent.next_point() != nullptr) {
            std::vector<xgame::NavPoint> rest{{world().world_transform(object).position}};
            rest.insert(rest.end(), agent.path.points.begin() + agent.memory.next,
                        agent.path.points.end());
            drawing.add_path(rest);
        }
    });
}

void Navigation::tick(const xgame::Tick& tick) {
    const xcore::ProfileScope scope("Navigation");
    state_->update();
    state_->steer(tick.seconds);
}

}  // namespace xworld
