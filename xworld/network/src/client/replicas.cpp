#include "client/replicas.hpp"

#include <xcore/error.hpp>

namespace xworld::detail {
namespace {

constexpr std::size_t max_replicas = 250'000;
constexpr std::size_t max_words_held = std::size_t{32} << 20U;
constexpr std::size_t max_words_in_a_tick = std::size_t{4} << 20U;
constexpr std::size_t max_samples = 1024;
constexpr std::size_t max_unshown_samples = 64;

std::size_t weight_of(const Image& image) {
    return 16 + image.words.capacity() + 2 * image.sections.capacity();
}

}  // namespace

const Sample* Replica::sample_at(NetTick tick) const {
    const auto found = std::ranges::lower_bound(samples, tick, {}, &Sample::tick);
    return found != samples.end() && found->tick == tick ? &*found : nullptr;
}

Replica* Replicas::find(xgame::ObjectId id) {
    const auto found = all.find(id);
    return found != all.end() ? &found->second : nullptr;
}

void Replicas::activate(Replica& replica) {
    if (!std::exchange(replica.is_active, true)) {
        active.push_back(&replica);
    }
}

// A packet that is not acknowledged counts as lost, so any can be given up half way.
std::optional<SnapshotHeader> Replicas::receive(xcore::ByteView bytes, double clock) {
    Coder coder(bytes);
    SnapshotHeader header;
    header.code(coder);
    const bool is_large = header.sequence == 0;
    if (header.tick == 0 || (!is_large && header.sequence + ack_window < acks.latest)) {
        return std::nullopt;
    }
    deltas_.reset();
    for (RecordCoder records; records.more(coder, false);) {
        RecordHeader record;
        records.code(coder, record);
        if (words_read_ > (is_large ? 4 : 1) * max_words_in_a_tick ||
            !read_record(coder, record, header, clock)) {
            if (is_large) {
                xcore::fail(xcore::ErrorCode::bad_data, "a large object cannot be read");
            }
            return std::nullopt;
        }
    }
    if (is_large) {
        ++acks.large;
    } else {
        acks.add(header.sequence);
    }
    return header;
}

// Returns false if the baseline has been dropped, which a newer packet allows.
bool Replicas::read_record(Coder& coder, const RecordHeader& record, const SnapshotHeader& header,
                           double clock) {
    const Replica* known = find(record.id);
    const NetTick base_tick = header.tick - record.baseline_age;
    const Sample* base = known != nullptr ? known->sample_at(base_tick) : nullptr;
    if (record.baseline_age != 0 && base == nullptr) {
        return false;
    }
    Sample sample{.tick = header.tick};
    if (!record.is_gone) {
        if (!spare_.empty()) {
            sample.image = std::move(spare_.back());
            spare_.pop_back();
        }
        const Image empty;
        deltas_.read(coder, record.baseline_age != 0 ? base->image : empty, sample.image);
    }
    words_read_ += weight_of(sample.image);
    words_held_ += weight_of(sample.image);
    if (words_held_ > max_words_held || (known == nullptr && all.size() >= max_replicas) ||
        (known != nullptr && known->samples.size() >= max_samples)) {
        xcore::fail(xcore::ErrorCode::too_large,
                    "the server's world is larger than a client takes");
    }

    Replica& replica = all[record.id];
    replica.id = record.id;
    replica.sequence = std::max(acks.latest, header.sequence);
    if (record.is_gone || record.baseline_age != 0) {
        replica.baseline = std::max(replica.baseline, base_tick);
    }
    const auto place = std::ranges::lower_bound(replica.samples, header.tick, {}, &Sample::tick);
    if (place != replica.samples.end() && place->tick == header.tick) {
        recycle(sample);
        return true;
    }
    // The object has stood at the last sample until now, and must not jump.
    if (place == replica.samples.end()) {
        const NetTick rested_until = record.was_at_rest ? header.tick - header.interval : 0;
        sample.starts = std::max(clock, static_cast<double>(rested_until));
    }
    replica.samples.insert(place, std::move(sample));
    prune(replica);
    activate(replica);
    return true;
}

void Replicas::recycle(Sample& sample) {
    words_held_ -= weight_of(sample.image);
    if (!sample.is_gone() && weight_of(sample.image) < 1024 && spare_.size() < 4096) {
        spare_.push_back(std::move(sample.image));
    }
}

void Replicas::prune(Replica& replica) {
    std::vector<Sample>& samples = replica.samples;
    for (std::size_t index = 0;
         index + 1 < samples.size() && samples[index].tick < replica.baseline;) {
        if (samples[index].tick == replica.shown) {
            ++index;
        } else if (samples[index].tick < replica.shown || samples.size() > max_unshown_samples) {
            recycle(samples[index]);
            samples.erase(samples.begin() + static_cast<std::ptrdiff_t>(index));
        } else {
            break;
        }
    }
}

// One that has gone is remembered for as long as a late packet could bring it back.
void Replicas::retire() {
    std::erase_if(active, [this](Replica* replica) {
        const Sample& newest = replica->samples.back();
        if (replica->shown != newest.tick) {
            return false;
        }
        if (!newest.is_gone()) {
            replica->is_active = !replica->object || newest.is_dead();
            return !replica->is_active;
        }
        if (replica->sequence + ack_window >= acks.latest) {
            return false;
        }
        for (Sample& sample : replica->samples) {
            recycle(sample);
        }
        all.erase(xgame::ObjectId{replica->id});
        return true;
    });
}

}  // namespace xworld::detail
