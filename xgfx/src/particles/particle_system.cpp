#include "particles/particle_system.hpp"

#include "particles/launch.hpp"

#include <bit>
#include <numbers>

namespace xgfx::detail {
namespace {

// Ten times the longest life. A longer step would only cost the clock its precision.
constexpr double longest_step = 1e7;

ParticleForces forces_of(const EmitterDesc& emitter) {
    return {emitter.gravity + emitter.wind * emitter.drag, emitter.drag, emitter.turbulence,
            emitter.turbulence_size};
}

// Its own, those of its trail, and one that serves for its tail and for `keep_places`.
std::size_t most_points_per_particle(const EmitterDesc& emitter) {
    return 2 + trail_segments(emitter);
}

std::uint64_t rounded_up(double count) {
    return static_cast<std::uint64_t>(std::max(std::ceil(count), 0.0));
}

// How often the burst has gone off before the clock shows `time`.
std::uint64_t bursts_before(const Burst& burst, double time) {
    if (burst.interval == 0.0F) {
        return time > burst.time ? 1 : 0;
    }
    return rounded_up((time - burst.time) / burst.interval);
}

double time_of(const Burst& burst, std::uint64_t repeat) {
    return burst.time + static_cast<double>(repeat) * burst.interval;
}

double end_of(const EmitterDesc& emitter) {
    return emitter.duration ? *emitter.duration : INFINITY;
}

}  // namespace

template <typename Visit>
void ParticleSystem::for_each_array(const Visit& visit) {
    visit(particles_);
    visit(looks_);
    visit(ages_);
    visit(starts_);
    visit(velocities_);
    visit(eddies_);
}

ParticleSystem::ParticleSystem(const EmitterDesc& desc, std::uint32_t seed) : seed_(seed) {
    set_desc(desc);
}

void ParticleSystem::set_desc(const EmitterDesc& desc) {
    const ParticleForces old_forces = forces_of(desc_);
    if (desc.local_space != desc_.local_space) {
        resize(0);
        place_.reset();
    }
    desc_ = desc;
    resize(std::min(particles_.size(), particle_limit(desc)));
    if (forces_of(desc) != old_forces) {
        keep_places(old_forces);
    }
    const std::size_t room = std::bit_ceil(static_cast<std::size_t>(most_alive(desc)) + 1);
    for_each_array([room](auto& array) { array.reserve(room); });
    points_.reserve(room * most_points_per_particle(desc));
    traced_ = false;
}

// Moves each path so that it passes through the point that the old forces had led to.
void ParticleSystem::keep_places(const ParticleForces& old_forces) {
    const std::size_t count = particles_.size();
    points_.resize(2 * count);
    trace_paths(paths(), old_forces, {}, points_.data());
    trace_paths(paths(), forces_of(desc_), {}, points_.data() + count);
    for (std::size_t index = 0; index < count; ++index) {
        starts_[index] += glm::vec4(glm::vec3(points_[index] - points_[count + index]), 0.0F);
    }
}

void ParticleSystem::resize(std::size_t count) {
    for_each_array([count](auto& array) { array.resize(count); });
}

void ParticleSystem::start() {
    running_ = true;
    clock_ = 0.0;
    ++restarts_;
    place_.reset();
    node_velocity_ = glm::vec3(0.0F);
}

bool ParticleSystem::is_emitting() const {
    const auto is_to_come = [this](const Burst& burst) {
        const std::uint64_t past = bursts_before(burst, clock_);
        return (past == 0 || burst.interval > 0.0F) && time_of(burst, past) < end_of(desc_);
    };
    return running_ && clock_ < end_of(desc_) &&
           (desc_.rate > 0.0F || std::ranges::any_of(desc_.bursts, is_to_come));
}

xcore::Transform ParticleSystem::place_of(const xcore::Affine& world) const {
    return desc_.local_space ? xcore::Transform() : xcore::to_transform(world);
}

ParticleRandom ParticleSystem::stream_of(std::size_t source) const {
    return ParticleRandom(desc_.seed.value_or(seed_)).branch(source);
}

void ParticleSystem::burst(std::size_t count, const xcore::Affine& world) {
    const xcore::Transform place = place_of(world);
    const ParticleRandom stream = stream_of(from_call);
    for (count = std::min(count, particle_limit(desc_) - particles_.size()); count > 0; --count) {
        give_birth(stream.branch(called_births_++), 0.0, {place, place, 0.0});
    }
}

void ParticleSystem::advance(float seconds, const xcore::Affine& world) {
    const xcore::Transform place = place_of(world);
    Step step{place_.value_or(place), place, std::clamp<double>(seconds, 0.0, longest_step)};
    if (!place_ && desc_.prewarm && particles_.empty()) {
        step.seconds += desc_.lifetime.high;
    }
    place_ = place;
    if (step.seconds == 0.0) {
        return;
    }
    node_velocity_ =
        (step.to.position - step.from.position) / static_cast<float>(std::max(step.seconds, 1e-6));
    eddy_phase_ = std::fmod(eddy_phase_ + forces_of(desc_).eddy_rate() * step.seconds, eddy_period);
    grow_older(step.seconds);
    if (is_emitting()) {
        const double until = std::min(clock_ + step.seconds, end_of(desc_));
        emit_at_rate(step, until - clock_);
        emit_bursts(step, until);
    }
    clock_ += step.seconds;
}

// Blended particles keep their order, so that those at one depth do not swap places in the picture.
// Light adds up in any order, so the last additive particle can simply fill a gap.
void ParticleSystem::grow_older(double seconds) {
    traced_ = traced_ && particles_.empty();
    const auto move = [this](std::size_t from, std::size_t to) {
        for_each_array([=](auto& array) { array[to] = array[from]; });
    };
    float largest = 0.0F;
    std::size_t kept = 0;
    for (std::size_t index = 0, end = particles_.size(); index < end;) {
        Particle& particle = particles_[index];
        particle.age += seconds;
        if (particle.age < particle.lifetime) {
            ages_[index] = static_cast<float>(particle.age);
            largest = std::max(largest, particle.size);
            if (kept != index) {
                move(index, kept);
            }
            ++kept;
            ++index;
        } else if (desc_.additive) {
            move(--end, index);
        } else {
            ++index;
        }
    }
    largest_size_ = largest;
    resize(kept);
}

// Both of these skip the births that nothing survives of, which bounds the cost of a long step.

void ParticleSystem::emit_at_rate(const Step& step, double emitting_seconds) {
    const double rate = desc_.rate;
    const std::uint64_t births = rounded_up(rate * emitting_seconds - due_);
    const ParticleRandom stream = stream_of(from_rate);
    for (std::uint64_t birth = rounded_up(rate * (step.seconds - desc_.lifetime.high) - due_);
         birth < births; ++birth) {
        give_birth(stream.branch(rate_births_ + birth),
                   step.seconds - (due_ + static_cast<double>(birth)) / rate, step);
    }
    rate_births_ += births;
    due_ = std::max(due_ + static_cast<double>(births) - rate * emitting_seconds, 0.0);
}

void ParticleSystem::emit_bursts(const Step& step, double until) {
    const double now = clock_ + step.seconds;
    const double since = std::max(clock_, now - desc_.lifetime.high);
    for (std::size_t index = 0; index < desc_.bursts.size(); ++index) {
        const Burst& each = desc_.bursts[index];
        for (std::uint64_t repeat = bursts_before(each, since); repeat < bursts_before(each, until);
             ++repeat) {
            const ParticleRandom stream =
                stream_of(from_first_burst + index).branch(restarts_).branch(repeat);
            for (std::uint64_t birth = 0; birth < static_cast<std::uint64_t>(each.count); ++birth) {
                give_birth(stream.branch(birth), now - time_of(each, repeat), step);
            }
        }
    }
}

void ParticleSystem::give_birth(ParticleRandom random, double age, const Step& step) {
    Particle particle{std::max(age, 0.0), random.in(desc_.lifetime), random.in(desc_.size)};
    const ParticleLooks looks{random.in(desc_.angle), random.in(desc_.spin), random.share(),
                              random.share()};
    if (age >= particle.lifetime || particles_.size() >= particle_limit(desc_)) {
        return;
    }
    const float back = step.seconds > 0.0 ? static_cast<float>(age / step.seconds) : 0.0F;
    const glm::vec3 position = step.to.position + (step.from.position - step.to.position) * back;
    const glm::quat rotation = glm::slerp(step.to.rotation, step.from.rotation, back);
    const glm::vec3 scale = glm::mix(step.to.scale, step.from.scale, back);
    const Launch launch = pick_launch(desc_, random);
    const double phase = eddy_phase_ - forces_of(desc_).eddy_rate() * age;
    const float size_scale = std::max({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)});
    particle.size *= size_scale;
    largest_size_ = std::max(largest_size_, particle.size);

    particles_.push_back(particle);
    looks_.push_back(looks);
    ages_.push_back(static_cast<float>(particle.age));
    starts_.push_back({position + rotation * (launch.position * scale), 0.0F});
    velocities_.push_back(
        {rotation * (launch.velocity * scale) + node_velocity_ * desc_.inherit_velocity,
         static_cast<float>(phase)});
    eddies_.push_back({launch.position, size_scale});
    traced_ = false;
}

bool ParticleSystem::trace() {
    if (std::exchange(traced_, true)) {
        return false;
    }
    points_.clear();
    box_ = {};
    const auto add_points = [this](PathLag lag) {
        box_.add(trace_paths(paths(), forces_of(desc_), lag, points_.extend(particles_.size())));
    };
    add_points({});
    const std::size_t segments = trail_segments(desc_);
    for (std::size_t joint = 1; joint <= segments; ++joint) {
        add_points({desc_.trail.seconds, static_cast<float>(joint) / static_cast<float>(segments)});
    }
    if (desc_.stretch > 0.0F) {
        add_points({desc_.stretch});
    }

    float growth = desc_.size_over_life.empty() ? 1.0F : 0.0F;
    for (const LifeKey<float>& key : desc_.size_over_life) {
        growth = std::max(growth, key.value);
    }
    reach_ = 0.5F * largest_size_ * growth *
             std::max(std::numbers::sqrt2_v<float>, segments > 0 ? desc_.trail.width : 0.0F);
    return true;
}

xcore::Aabb ParticleSystem::bounds(const xcore::Affine& world) const {
    if (box_.empty()) {
        return {};
    }
    const xcore::Aabb box = desc_.local_space ? xcore::transform_box(world, box_) : box_;
    const float reach = reach_ * (desc_.local_space ? largest_scale(world) : 1.0F);
    return {box.lower - reach, box.upper + reach};
}

}  // namespace xgfx::detail
