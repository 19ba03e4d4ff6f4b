// Two who avoid each other equally stand in a door for ever. So agents choose their velocities in
// turn, and each must leave room for those who have chosen:
//
// 1. Each bends its course early to pass those whom it would meet.
// 2. Whoever has least far to go chooses first. Those in its way choose next, and so inherit its
//    right of way, as in Okumura and others, "Priority Inheritance with Backtracking" (2019).
//    Whoever is driven back has further to go, so the order does not flip.
// 3. That choice is an intent, which others make way for. The real velocity also stops at a touch.
//
// Each choice is a small linear program, as in van den Berg and others, "Reciprocal n-Body
// Collision Avoidance" (2011).

#include "crowd/avoidance.hpp"

#include <algorithm>

namespace xgame::detail {
namespace {

// These are in metres.
constexpr float sight = 1.8F;
constexpr float comfort = 0.08F;

// These say how many seconds ahead an agent looks.
constexpr float sidestep_time = 1.2F;
constexpr float room_time = 0.25F;
constexpr float wall_time = 0.12F;

constexpr std::int64_t row_stride = std::int64_t{1} << 20U;

glm::vec2 limited(glm::vec2 vector, float most) {
    const float length = glm::length(vector);
    return length > most ? vector * (most / length) : vector;
}

}  // namespace

void Avoidance::introduce(std::uint32_t first, std::uint32_t second, float range) {
    const CrowdBody& one = members_[first].body;
    const CrowdBody& other = members_[second].body;
    const glm::vec3 offset = one.feet - other.feet;
    const float squared = offset.x * offset.x + offset.z * offset.z;
    if (squared > range * range || offset.y > other.height || -offset.y > one.height) {
        return;
    }
    const float distance = std::sqrt(squared);
    // Those who stand on one point part in directions that differ for each pair.
    const auto pair = static_cast<float>((first * 7 + second * 13) % 31) - 15.0F;
    const glm::vec2 away =
        distance > 1e-5F ? flat(offset) / distance : glm::normalize(glm::vec2(pair, 6.0F));
    const float gap = distance - one.radius - other.radius;
    const auto insert = [gap](Turn& turn, const Neighbor& neighbor) {
        std::size_t place = turn.count;
        turn.count = std::min(turn.count + 1, max_neighbors);
        for (; place > 0 && turn.neighbors[place - 1].gap > gap; --place) {
            if (place < max_neighbors) {
                turn.neighbors[place] = turn.neighbors[place - 1];
            }
        }
        if (place < max_neighbors) {
            turn.neighbors[place] = neighbor;
        }
    };
    if (gap < sight) {
        insert(turns_[first], {second, gap, away});
        insert(turns_[second], {first, gap, -away});
    }
}

// Sorts the members into the cells of a grid, and meets each pair in touching cells once.
void Avoidance::find_neighbors() {
    float range = 0.0F;
    for (const Member& member : members_) {
        range = std::max(range, 2.0F * member.body.radius + sight);
    }
    cells_.clear();
    for (std::uint32_t index = 0; index < members_.size(); ++index) {
        const glm::ivec2 cell(glm::floor(flat(members_[index].body.feet) / range));
        cells_.emplace_back(cell.y * row_stride + cell.x, index);
    }
    std::ranges::sort(cells_);
    std::size_t next_row = 0;
    for (std::size_t first = 0; first < cells_.size(); ++first) {
        const std::int64_t cell = cells_[first].first;
        const auto meet = [&](std::size_t second, std::int64_t last_cell) {
            for (; second < cells_.size() && cells_[second].first <= last_cell; ++second) {
                introduce(cells_[first].second, cells_[second].second, range);
            }
        };
        meet(first + 1, cell + 1);
        while (next_row < cells_.size() && cells_[next_row].first < cell + row_stride - 1) {
            ++next_row;
        }
        meet(next_row, cell + row_stride + 1);
    }
}

// Returns the desired velocity, bent to pass the others. Those who meet head-on keep right.
glm::vec2 Avoidance::sidestep(std::uint32_t index) const {
    const Member& member = members_[index];
    const float speed = glm::length(member.desired);
    if (speed < 1e-3F) {
        return member.desired;
    }
    const glm::vec2 ahead = member.desired / speed;
    const glm::vec2 right(-ahead.y, ahead.x);
    float swerve = 0.0F;
    for (const Neighbor& neighbor : turns_[index].near()) {
        const Member& other = members_[neighbor.index];
        const glm::vec2 offset = flat(other.body.feet - member.body.feet);
        const float in_front = glm::dot(offset, ahead);
        const float closing = speed - glm::dot(flat(other.body.velocity), ahead);
        const bool is_queue = other.is_walking() && glm::dot(other.desired, ahead) > 0.7F * speed;
        if (in_front <= 0.0F || in_front > member.remaining - member.agent->stop_distance ||
            closing * sidestep_time < in_front || is_queue) {
            continue;
        }
        const float time = in_front / closing;
        const float beside = glm::dot(offset + flat(other.body.velocity) * time, right);
        const float lack = member.body.radius + other.body.radius + comfort - std::abs(beside);
        const bool has_way = other.is_walking() && turns_[index].rank < turns_[neighbor.index].rank;
        if (lack > 0.0F) {
            swerve +=
                (beside > 0.02F ? -lack : lack) / std::max(time, 0.15F) * (has_way ? 0.4F : 1);
        }
    }
    return limited(member.desired + right * glm::clamp(swerve, -0.7F * speed, 0.7F * speed), speed);
}

// Returns what a member must do to leave room for a neighbour who has chosen.
VelocityLimit Avoidance::room_for(std::uint32_t index, const Neighbor& neighbor) const {
    const bool is_passing = members_[index].is_walking() || members_[neighbor.index].is_walking();
    const float spare = neighbor.gap - (is_passing ? comfort : -0.02F);
    return {neighbor.away, glm::dot(turns_[neighbor.index].intent, neighbor.away) -
                               spare / std::max(room_time, seconds_)};
}

// Solves `limits_`, and adds to them each wall that the answer would run into.
glm::vec2 Avoidance::solve(Tiles& tiles, Member& member, glm::vec2 preferred) {
    const float time = std::max(wall_time, seconds_);
    for (int walls = 0;; ++walls) {
        const glm::vec2 velocity = nearest_allowed(preferred, member.agent->speed, limits_);
        if (velocity == glm::vec2(0.0F)) {
            return velocity;
        }
        const std::optional<Spot>& spot = member.locate_once(tiles);
        if (!spot) {
            return velocity;
        }
        // One who is off the mesh may go anywhere that leads back.
        const glm::vec2 to = flat(member.body.feet) + velocity * time;
        const Trace walk = trace(tiles, *spot, to, member.agent->filter);
        if (!walk.is_blocked) {
            return velocity;
        }
        const glm::vec2 wall = glm::mix(flat(spot->position), to, walk.share);
        const float least = (glm::dot(wall - flat(member.body.feet), walk.normal) + 0.005F) / time;
        const float limit = std::min(least, 0.3F * member.agent->speed);
        if (glm::dot(velocity, walk.normal) >= limit - 1e-3F) {
            return velocity;
        }
        if (walls == 3) {
            return velocity * walk.share;
        }
        limits_.insert(limits_.begin(), {walk.normal, limit});
    }
}

void Avoidance::decide(Tiles& tiles, std::uint32_t index) {
    Member& member = members_[index];
    Turn& turn = turns_[index];
    limits_.clear();
    for (const Neighbor& neighbor : turn.near()) {
        if (turns_[neighbor.index].is_decided) {
            limits_.push_back(room_for(index, neighbor));
        }
    }
    turn.intent = solve(tiles, member, turn.preferred);
    turn.is_decided = true;

    limits_.clear();
    bool touches = false;
    for (const Neighbor& neighbor : turn.near()) {
        // Each may close half of the gap.
        limits_.push_back({neighbor.away, -std::max(neighbor.gap, 0.0F) / (2.0F * seconds_)});
        touches = touches || glm::dot(turn.intent, neighbor.away) < limits_.back().least;

        Turn& other = turns_[neighbor.index];
        const VelocityLimit room = room_for(neighbor.index, {index, neighbor.gap, -neighbor.away});
        if (!other.is_queued && glm::dot(other.preferred, room.normal) < room.least) {
            other.is_queued = true;
            queue_.push_back(neighbor.index);
        }
    }
    const glm::vec2 velocity = touches ? solve(tiles, member, turn.intent) : turn.intent;
    member.agent->velocity = {velocity.x, 0.0F, velocity.y};
}

void Avoidance::run(Tiles& tiles, std::span<Member> members, float seconds) {
    members_ = members;
    seconds_ = seconds;
    turns_.assign(members.size(), {});
    find_neighbors();
    order_.clear();
    for (std::uint32_t index = 0; index < members.size(); ++index) {
        const Member& member = members[index];
        Turn& turn = turns_[index];
        if (!member.is_fixed()) {
            const bool yields = member.is_walking() && member.agent->memory.yielding > 0.0F;
            turn.rank = member.remaining + (yields ? 1e5F : 0.0F);
            order_.emplace_back(turn.rank, index);
            continue;
        }
        turn.is_queued = turn.is_decided = true;
        turn.intent = member.agent != nullptr ? member.desired : flat(member.body.velocity);
        if (member.agent != nullptr) {
            member.agent->velocity = {turn.intent.x, 0.0F, turn.intent.y};
            member.agent->memory.preferred_velocity = limited(turn.intent, member.agent->speed);
        }
    }
    for (const auto& [rank, index] : order_) {
        NavAgent& agent = *members[index].agent;
        glm::vec2& preferred = agent.memory.preferred_velocity;
        preferred += limited(sidestep(index) - preferred, agent.acceleration * seconds);
        turns_[index].preferred = preferred;
    }
    std::ranges::sort(order_);
    for (const auto& [rank, first] : order_) {
        queue_.assign(std::exchange(turns_[first].is_queued, true) ? 0 : 1, first);
        for (std::size_t head = 0; head < queue_.size(); ++head) {  // NOLINT: the queue grows.
            decide(tiles, queue_[head]);
        }
    }
}

}  // namespace xgame::detail
