#include "messages.hpp"

#include <xcore/fields/fields.hpp>

#include "cipher.hpp"
#include "wire.hpp"

#include <sodium.h>

#include <mutex>

namespace xnet::detail {
namespace {

using TypeTag = std::array<std::byte, type_tag_size>;
constexpr std::size_t name_tag_size = 4;

void put_hash(xcore::ByteView bytes, std::span<std::byte> target) {
    std::array<unsigned char, crypto_generichash_BYTES_MIN> hash{};
    crypto_generichash(hash.data(), hash.size(), raw(bytes), bytes.size(), nullptr, 0);
    std::ranges::copy(xcore::bytes_of(hash).first(target.size()), target.begin());
}

TypeTag tag_of(const xcore::Type& type) {
    struct Cache {
        std::mutex mutex;
        std::unordered_map<const xcore::Type*, TypeTag> tags;
    };
    static auto* const cache = new Cache();  // It lasts to the very end, as types do.
    const std::scoped_lock lock(cache->mutex);
    if (const auto found = cache->tags.find(&type); found != cache->tags.end()) {
        return found->second;
    }
    if (type.name.empty()) {
        xcore::reject(
            "a message must be a struct with a name: call table.name(\"...\") in its "
            "describe function");
    }
    xcore::ByteWriter schema;
    xcore::write_value(schema, xcore::schema_of(type));
    TypeTag tag{};
    put_hash(xcore::bytes_of(type.name), std::span(tag).first(name_tag_size));
    put_hash(schema.bytes(), std::span(tag).subspan(name_tag_size));
    return cache->tags[&type] = tag;
}

void read_whole(xcore::ByteView message, xcore::AnyRef target) {
    xcore::ByteReader reader(message.subspan(type_tag_size));
    xcore::read_fields(reader, target);
    if (reader.remaining() > 0) {
        xcore::fail(xcore::ErrorCode::bad_data, reader.remaining(), " bytes follow its last field");
    }
}

}  // namespace

bool has_name_of(xcore::ByteView message, const xcore::Type& type) {
    const TypeTag tag = tag_of(type);
    return message.size() >= tag.size() &&
           std::ranges::equal(message.first(name_tag_size), std::span(tag).first(name_tag_size));
}

// Names and chat come from guests. A host also sends the game's own prose, which has lines.
void read_message(xcore::ByteView message, xcore::AnyRef target, bool is_from_host) {
    const std::string& name = target.type->name;
    if (!std::ranges::equal(message.first(type_tag_size), tag_of(*target.type))) {
        throw Ending(Reason::incompatible,
                     "the host and the guest have different fields in the message '" + name +
                         "', so they are different versions of the game");
    }
    try {
        read_whole(message, target);
        check_message(target, is_from_host);
    } catch (const xcore::Error& error) {
        throw Ending(Reason::bad_data, "the message '" + name + "' is not valid: " + error.what());
    }
}

xcore::ByteView MessageWriter::write(xcore::ConstAnyRef message, bool is_from_host) {
    if (!message) {
        xcore::reject("there is no message to send");
    }
    clear(writer_);
    writer_.write_bytes(tag_of(*message.type));
    try {
        xcore::write_fields(writer_, message);
        xcore::Any& trial = trials_.try_emplace(message.type, *message.type).first->second;
        read_whole(writer_.bytes(), trial.ref());
        if (clean_texts(trial.ref(), is_from_host)) {
            return write(trial.ref(), is_from_host);
        }
        check_message(trial.ref(), is_from_host);
    } catch (const xcore::Error& error) {
        xcore::reject("the message '", message.type->name, "' cannot be sent: ", error.what());
    }
    return writer_.bytes();
}

}  // namespace xnet::detail
