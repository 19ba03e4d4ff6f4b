#include "server/viewer.hpp"

namespace xworld::detail {
namespace {

const ImageRef no_image;
const Image empty_image;

constexpr float record_room = xnet::datagram_size - 50;  // A larger record goes out reliably.
constexpr double packet_overhead = 70.0;                 // The bytes of IP, UDP, ENet and xnet.
constexpr double max_snapshot_bytes = 24.0 * xnet::datagram_size;  // Well within `ack_window`.
constexpr std::int64_t max_unacknowledged = 96;  // Beyond so many packets, only headers are sent.
// A larger family is a level rather than a thing, and comes bit by bit.
constexpr std::size_t max_family_size = 64;
constexpr std::size_t max_family_bytes = 4 * xnet::datagram_size;
constexpr float half_priority_distance = 30.0F;
constexpr float max_seconds_behind = 60.0F;

// Returns the bytes of the first record, and of those of its family that follow it.
float family_bytes(std::span<const SnapshotWork::Candidate> records) {
    float sum = 0.0F;
    for (auto next = records.begin(); next != records.end() && next->family == records[0].family;
         ++next) {
        sum += next->bytes;
    }
    return sum;
}

}  // namespace

void Viewer::settle(SentPacket& packet) {
    for (auto& [slot, image] : packet.records) {
        Delivery& delivery = deliveries_[slot];
        if (packet.tick > delivery.acked_at) {
            delivery.acked = std::move(image);
            delivery.acked_at = packet.tick;
        }
        delivery.is_locked &= packet.sequence != 0;
    }
    packet.records.clear();
}

void Viewer::acknowledge(const Acks& acks) {
    if (acks.latest > sequence_ || acks.large > acks_.large + std::ssize(large_in_flight_)) {
        xcore::fail(xcore::ErrorCode::bad_data, "it acknowledged what was never sent");
    }
    for (; acks_.large < acks.large; ++acks_.large) {
        settle(large_in_flight_.front());
        large_in_flight_.pop_front();
    }
    acks_.latest = std::max(acks_.latest, acks.latest);
    for (SentPacket& packet : in_flight_) {
        if (!packet.records.empty() && acks.has(packet.sequence)) {
            settle(packet);
        } else if (packet.sequence + ack_window < acks.latest) {
            packet.records.clear();
        }
    }
}

float Viewer::distance_to(SnapshotWork& work, Entity& entity) const {
    const xcore::Aabb& box = work.entities.bounds_of(entity);
    const float distance = glm::distance(eye_, glm::min(glm::max(eye_, box.lower), box.upper));
    return std::isfinite(distance) ? distance : 0.0F;
}

bool Viewer::wants(SnapshotWork& work, std::uint32_t slot) const {
    std::vector<Entity>& all = work.entities.all;
    Entity& entity = all[slot];
    if (!entity.object) {
        return false;
    }
    for (std::uint32_t above = slot; above != Entity::none; above = all[above].parent) {
        const Audience audience = all[above].relevance.audience;
        if (audience == Audience::nobody ||
            (audience == Audience::owner && all[above].owner != player_)) {
            return false;
        }
    }
    if (entity.relevance.audience != Audience::nearby || entity.owner == player_) {
        return true;
    }
    const float radius = entity.relevance.radius.value_or(work.options.relevance_radius);
    if (radius < FLT_MAX &&
        distance_to(work, entity) > radius * (deliveries_[slot].was_relevant ? 1.1F : 1.0F)) {
        return false;
    }
    return !work.options.is_relevant || work.options.is_relevant(player_, entity.object);
}

void Viewer::note_effect(SnapshotWork& work, std::uint32_t slot) {
    const std::vector<Entity>& all = work.entities.all;
    deliveries_.resize(all.size());
    if (stats.has_world && wants(work, slot)) {
        for (std::uint32_t above = slot; above != Entity::none; above = all[above].parent) {
            deliveries_[above].effect_at = all[above][Meta::effect];
        }
    }
}

// A player who has no object, as between two lives, goes on looking from where it last was.
void Viewer::find_relevant(SnapshotWork& work, std::uint32_t own, NetTick tick) {
    std::vector<Entity>& all = work.entities.all;
    deliveries_.resize(all.size());
    own_ = own;
    if (own != Entity::none) {
        eye_ = work.entities.bounds_of(all[own]).center();
        own_versions_.update(work.entities.own_image(own));
    }
    for (Delivery& delivery : deliveries_) {
        delivery.was_relevant = std::exchange(delivery.is_relevant, false);
    }
    for (std::uint32_t slot = 0; slot < all.size(); ++slot) {
        Delivery& delivery = deliveries_[slot];
        if (delivery.effect_at != 0) {
            const float age = static_cast<float>(tick - delivery.effect_at) * work.tick_seconds;
            const bool is_owed =
                delivery.acked_at < delivery.effect_at && age < seconds_of_being_new;
            delivery.effect_at = is_owed ? delivery.effect_at : 0;
            delivery.is_relevant |= is_owed && !all[slot].object;
        }
        if (delivery.is_relevant || !wants(work, slot)) {
            continue;
        }
        for (std::uint32_t above = slot; above != Entity::none && !deliveries_[above].is_relevant;
             above = all[above].parent) {
            deliveries_[above].is_relevant = true;
        }
    }
}

bool Viewer::knows(std::uint32_t slot) const {
    return slot < deliveries_.size() &&
           (deliveries_[slot].is_relevant || deliveries_[slot].was_relevant);
}

const ImageRef& Viewer::wanted(const SnapshotWork& work, std::uint32_t slot) const {
    if (!deliveries_[slot].is_relevant) {
        return no_image;
    }
    return slot == own_ ? own_versions_.current() : work.entities.all[slot].versions.current();
}

// Spawns and removals count four times as much as changes.
float Viewer::priority_of(SnapshotWork& work, Entity& entity, bool is_change) const {
    const float distance = entity.object ? distance_to(work, entity) : 0.0F;
    const float nearness = half_priority_distance / (half_priority_distance + distance);
    const float priority = entity.relevance.priority > 0.01F ? entity.relevance.priority : 0.01F;
    return std::min(priority, 100.0F) * std::max(nearness, 0.1F) * (is_change ? 1.0F : 4.0F);
}

std::uint32_t Viewer::family_of(const SnapshotWork& work, std::uint32_t slot) const {
    const std::vector<Entity>& all = work.entities.all;
    while (all[slot].object && all[slot].parent != Entity::none &&
           !deliveries_[all[slot].parent].acked) {
        slot = all[slot].parent;
    }
    return slot;
}

float Viewer::bytes_of(const SnapshotWork& work, std::uint32_t slot) const {
    const ImageRef& image = wanted(work, slot);
    const ImageRef& baseline = deliveries_[slot].acked;
    return image ? estimate_bytes(baseline ? *baseline : empty_image, *image) : 2.0F;
}

// An image that is on its way goes out once more if there is room, so that a single lost packet
// does not cost a round trip. After that it waits until a later packet is acknowledged without it.
void Viewer::find_candidates(SnapshotWork& work, NetTick tick) {
    work.candidates.clear();
    work.spawns.clear();
    bool lacks_world = false;
    for (std::uint32_t slot = 0; slot < deliveries_.size(); ++slot) {
        Delivery& delivery = deliveries_[slot];
        const ImageRef& image = wanted(work, slot);
        const bool is_sent = delivery.sent == image;
        if (is_sent && delivery.acked_at >= delivery.sent_since) {
            continue;
        }
        Entity& entity = work.entities.all[slot];
        lacks_world |= image && !delivery.acked && entity[Meta::birth] <= joined_at_;
        entity.is_awaited = true;
        if (!entity.object &&
            static_cast<float>(tick - entity.changed_at) * work.tick_seconds > max_seconds_behind) {
            xcore::fail(xcore::ErrorCode::too_large, "it has fallen a minute behind the server");
        }
        if (delivery.is_locked) {
            continue;
        }
        Candidate next{.slot = slot, .id = entity.id, .family = slot};
        if (image && !delivery.acked) {
            next.family = family_of(work, slot);
            work.spawns.push_back(next);
        }
        if (!is_sent || delivery.sequence <= acks_.latest) {
            delivery.urgency += priority_of(work, entity, image && delivery.acked);
            next.urgency = slot == own_ ? FLT_MAX : delivery.urgency;
            work.candidates.push_back(next);
        } else if (delivery.sends == 1) {
            work.candidates.push_back(next);
        }
    }
    std::ranges::sort(work.spawns, {}, &Candidate::family);
    stats.has_world |= !lacks_world;
}

// Chooses the other members of a new family, and returns their bytes.
float Viewer::choose_family(SnapshotWork& work, Candidate& member, NetTick tick) {
    const auto family =
        std::ranges::equal_range(work.spawns, member.family, {}, &Candidate::family);
    if (family.size() > max_family_size) {
        member.family = member.slot;
        return 0.0F;
    }
    float sum = 0.0F;
    for (Candidate next : family) {
        NetTick& chosen_at = deliveries_[next.slot].chosen_at;
        next.bytes = chosen_at != tick ? bytes_of(work, next.slot) : FLT_MAX;
        if (next.bytes <= record_room) {
            chosen_at = tick;
            sum += next.bytes;
            work.chosen.push_back(next);
        }
    }
    return sum;
}

// The player's own object and one other always go, so that even a tiny budget gets somewhere.
void Viewer::choose(SnapshotWork& work, double allowance, NetTick tick) {
    const auto is_less_urgent = [](const Candidate& first, const Candidate& second) {
        return std::pair(first.urgency, second.id) < std::pair(second.urgency, first.id);
    };
    std::vector<Candidate>& heap = work.candidates;
    std::ranges::make_heap(heap, is_less_urgent);
    work.chosen.clear();
    stats.objects_waiting = 0;
    double room = std::min(credit_, max_snapshot_bytes) - packet_overhead;
    double large_room = allowance / 2 - large_debt_;
    const bool is_heard = sequence_ - acks_.latest < max_unacknowledged;
    bool has_other = false;
    while (is_heard && !heap.empty() &&
           (room > 0.0 || (!has_other && heap.front().urgency > 0.0F))) {
        std::ranges::pop_heap(heap, is_less_urgent);
        Candidate next = heap.back();
        heap.pop_back();
        if (deliveries_[next.slot].chosen_at == tick) {
            continue;
        }
        next.bytes = bytes_of(work, next.slot);
        if (next.bytes > record_room && large_room <= 0.0) {
            ++stats.objects_waiting;
            continue;
        }
        deliveries_[next.slot].chosen_at = tick;
        if (next.bytes > record_room) {
            large_room -= next.bytes;
        } else {
            room -= (next.bytes + choose_family(work, next, tick)) * compression_;
        }
        has_other |= next.slot != own_;
        work.chosen.push_back(next);
    }
    stats.objects_waiting +=
        static_cast<std::size_t>(std::ranges::count_if(heap, [&](const Candidate& left) {
            return left.urgency > 0.0F && deliveries_[left.slot].chosen_at != tick;
        }));
}

// Writes as many of the records as fit, but at least one, and returns the others. For a family the
// packet may take several datagrams, which arrive together or not at all.
std::span<const SnapshotWork::Candidate> Viewer::write_packet(SnapshotWork& work,
                                                              SnapshotHeader header,
                                                              std::span<const Candidate> records,
                                                              SentPacket& packet) {
    packet.sequence = header.sequence;
    packet.tick = header.tick;
    packet.records.clear();
    work.packet.clear();
    work.deltas.reset();
    Coder coder(work.packet);
    RecordCoder record_coder;
    header.code(coder);
    for (std::uint32_t family = Entity::none; !records.empty(); records = records.subspan(1)) {
        const Candidate& next = records.front();
        const bool fits =
            std::exchange(family, next.family) == next.family
                ? work.packet.size() < max_family_bytes
                : static_cast<float>(work.packet.size()) + family_bytes(records) <= record_room;
        if (!packet.records.empty() && !fits) {
            break;
        }
        const ImageRef& image = wanted(work, next.slot);
        const Entity& entity = work.entities.all[next.slot];
        const Delivery& delivery = deliveries_[next.slot];
        RecordHeader record{next.id, !image, entity.was_at_rest && entity.changed_at == header.tick,
                            image && delivery.acked ? header.tick - delivery.acked_at : 0};
        record_coder.more(coder, true);
        record_coder.code(coder, record);
        if (image) {
            work.deltas.write(coder, delivery.acked ? *delivery.acked : empty_image, *image);
        }
        packet.records.emplace_back(next.slot, image);
        deliveries_[next.slot].sequence = header.sequence;
    }
    record_coder.more(coder, false);
    coder.finish();
    work.host.send_bytes(
        peer_, work.packet,
        header.sequence != 0 ? xnet::Channel::unreliable : xnet::Channel::background);
    return records;
}

void Viewer::send(SnapshotWork& work, SnapshotHeader header) {
    joined_at_ = joined_at_ != 0 ? joined_at_ : header.tick;
    const double allowance =
        work.options.bytes_per_second * work.tick_seconds * static_cast<double>(header.interval);
    const double payment = std::min(large_debt_, std::max(allowance / 2, credit_));
    large_debt_ -= payment;
    credit_ = std::clamp(credit_ + allowance - payment, -4 * allowance, allowance);
    find_candidates(work, header.tick);
    choose(work, allowance, header.tick);

    for (const Candidate& next : work.chosen) {
        Delivery& delivery = deliveries_[next.slot];
        const ImageRef& image = wanted(work, next.slot);
        if (delivery.sent != image) {
            delivery.sent = image;
            delivery.sent_since = header.tick;
            delivery.sends = 0;
        }
        if (!image) {
            // The client may soon forget all of it, so no earlier image can be a baseline.
            delivery.acked = {};
            delivery.acked_at = std::max(delivery.acked_at, delivery.sent_since - 1);
        }
        delivery.sends = delivery.sends == 0 ? 1 : 2;
        delivery.urgency = 0.0F;
        delivery.is_locked = next.bytes > record_room;
    }
    stats.objects_sent += work.chosen.size();
    header.has_world = stats.has_world;
    if (own_ != Entity::none && deliveries_[own_].is_relevant) {
        const Delivery& own = deliveries_[own_];
        header.own = work.entities.all[own_].id;
        header.own_since = own.sent == own_versions_.current() ? own.sent_since : 0;
    }
    write_packets(work, header);
}

void Viewer::write_packets(SnapshotWork& work, SnapshotHeader header) {
    std::ranges::sort(work.chosen, {}, [](const Candidate& record) {
        return std::pair(record.bytes <= record_room, record.id);
    });
    std::span<const Candidate> left = work.chosen;
    for (; !left.empty() && left.front().bytes > record_room; left = left.subspan(1)) {
        std::ignore = write_packet(work, header, left.first(1), large_in_flight_.emplace_back());
        large_debt_ += 1.07 * static_cast<double>(work.packet.size()) + packet_overhead;
    }
    double estimated = 0.0;
    for (const Candidate& record : left) {
        estimated += record.bytes;
    }
    double spent = 0.0;
    do {
        header.sequence = ++sequence_;
        left = write_packet(work, header, left,
                            in_flight_[static_cast<std::size_t>(sequence_) % in_flight_.size()]);
        spent += static_cast<double>(work.packet.size()) + packet_overhead;
    } while (!left.empty());
    credit_ -= spent;
    if (estimated > 200.0) {
        compression_ += 0.5 * ((spent - packet_overhead) / estimated - compression_);
    }
}

}  // namespace xworld::detail
