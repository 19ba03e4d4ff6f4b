// A journal is "XEDJ", its version in 32 bits, and entries that each start with their size as a
// varint. The first entry is a value that says what the document is. Each other is a list of the
// types that it is the first to use, with their names and schemas, and then its changes: the type's
// number, the object's id, whether the component exists, and a patch of its bytes.

#include "core/journal.hpp"

#include <xcore/detail/file_lock.hpp>
#include <xcore/fields/fields.hpp>
#include <xcore/files/files.hpp>
#include <xcore/log.hpp>

#include <map>
#include <random>

namespace xeditor {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view journal_magic = "XEDJ";

std::shared_ptr<const void> lock_journal(fs::path journal) {
    return xcore::detail::try_lock_file(journal.replace_extension(".lock"));
}

void write_sized(xcore::ByteWriter& writer, xcore::ByteView bytes) {
    xcore::write_varint(writer, bytes.size());
    writer.write_bytes(bytes);
}

xcore::ByteView read_sized(xcore::ByteReader& reader) {
    return reader.read_bytes(xcore::read_varint(reader));
}

// Leaves the reader at the first entry of changes.
xcore::Value read_head(xcore::ByteReader& reader) {
    if (xcore::text_of(reader.read_bytes(journal_magic.size())) != journal_magic) {
        xcore::fail(xcore::ErrorCode::bad_data, "it is not a journal of the editor");
    }
    if (reader.read<std::uint32_t>() > journal_version) {
        xcore::fail(xcore::ErrorCode::unsupported, "a newer editor has written it");
    }
    xcore::ByteReader about(read_sized(reader));
    return xcore::read_value(about);
}

// The components as the entries so far have left them.
class Replay {
public:
    // Changes nothing if it throws.
    void take(xcore::ByteView entry) {
        xcore::ByteReader reader(entry, "an entry");
        const xcore::Value new_types = xcore::read_value(reader);
        const std::size_t type_count = types_.size() + new_types.as_list().size();
        std::map<Key, std::optional<xcore::Bytes>> changed;
        while (reader.remaining() > 0) {
            const std::uint64_t type = xcore::read_varint(reader);
            const Key key{xcore::read_varint(reader), type};
            const bool exists = reader.read<std::uint8_t>() != 0;
            const xcore::ByteView patch = read_sized(reader);
            if (type >= type_count) {
                xcore::fail(xcore::ErrorCode::bad_data,
                            "an entry uses a type that it has not named");
            }
            const auto old = components_.find(key);
            xcore::Bytes bytes =
                Patch({patch.begin(), patch.end()})
                    .apply(old != components_.end() ? old->second : xcore::ByteView());
            changed[key] = exists ? std::optional(std::move(bytes)) : std::nullopt;
        }
        types_.insert(types_.end(), new_types.as_list().begin(), new_types.as_list().end());
        for (auto& [key, bytes] : changed) {
            if (bytes) {
                components_[key] = std::move(*bytes);
            } else {
                components_.erase(key);
            }
        }
    }

    void make(xgame::Objects& objects) const {
        for (const auto& [key, bytes] : components_) {
            if (!objects.with_id(key.first)) {
                objects.spawn_with_id(key.first);
            }
        }
        std::map<std::uint64_t, bool> is_unchanged;  // By the type's number.
        for (const auto& [key, bytes] : components_) {
            const xcore::Value& schema = types_[key.second].at("schema");
            const xcore::Type& type = objects.type(types_[key.second].at("name").as_text());
            if (!is_unchanged.contains(key.second)) {
                is_unchanged[key.second] = schema == xcore::schema_of(type);
            }
            xcore::Any component(type);
            xcore::ByteReader reader(bytes, "a component");
            xcore::Value dropped;
            const xcore::Conversion conversion{
                .checked = false, .references = &objects.references(), .unknown = &dropped};
            if (is_unchanged[key.second]) {
                xcore::read_fields(reader, component.ref(), conversion);
            } else {
                std::size_t room = std::size_t{1} << 31U;
                xcore::assign_fields(component.ref(), xcore::read_by_schema(reader, schema, &room),
                                     conversion);
            }
            objects.move_in(objects.with_id(key.first), component.ref());
        }
    }

private:
    using Key = std::pair<xgame::ObjectId, std::uint64_t>;

    xcore::Value::List types_;
    std::map<Key, xcore::Bytes> components_;
};

}  // namespace

Journal::Journal(const fs::path& folder, const fs::path& existing) : path_(existing) {
    std::error_code ignored;
    fs::create_directories(folder, ignored);
    if (path_.empty()) {
        std::random_device random;
        path_ = folder / xcore::concat(random(), "-", random(), ".journal");
    }
    lock_ = lock_journal(path_);
    if (!lock_) {
        xcore::fail(xcore::ErrorCode::io, "another editor has '", xcore::to_utf8(path_), "' open");
    }
}

xcore::Bytes Journal::entry(const Changes& changes) {
    xcore::Value::List new_types;
    xcore::ByteWriter body;
    for (const Change& change : changes) {
        const auto number =
            static_cast<std::size_t>(std::ranges::find(types_, change.type) - types_.begin());
        if (number == types_.size()) {
            types_.push_back(change.type);
            new_types.emplace_back(xcore::Value::Map{{"name", change.type->name},
                                                     {"schema", xcore::schema_of(*change.type)}});
        }
        xcore::write_varint(body, number);
        xcore::write_varint(body, change.object);
        body.write<std::uint8_t>(change.exists ? 1 : 0);
        write_sized(body, change.patch.bytes());
    }
    xcore::ByteWriter whole;
    xcore::write_value(whole, new_types);
    whole.write_bytes(body.bytes());
    xcore::ByteWriter sized;
    write_sized(sized, whole.bytes());
    return sized.bytes();
}

void Journal::restart(const xcore::Value& about, const Changes& everything) {
    stream_ = {};
    types_.clear();
    xcore::ByteWriter head;
    xcore::write_value(head, about);
    xcore::ByteWriter writer;
    writer.write_bytes(xcore::bytes_of(journal_magic));
    writer.write(journal_version);
    write_sized(writer, head.bytes());
    writer.write_bytes(entry(everything));
    xcore::write_file(path_, writer.bytes());
    stream_.open(path_, std::ios::binary | std::ios::app);
    first_size_ = writer.bytes().size();
    appended_size_ = 0;
}

void Journal::append(const Changes& changes) {
    const xcore::Bytes bytes = entry(changes);
    stream_ << xcore::text_of(bytes) << std::flush;
    appended_size_ += bytes.size();
    if (!stream_) {
        xcore::fail(xcore::ErrorCode::io, "cannot write '", xcore::to_utf8(path_), "'");
    }
}

bool Journal::wants_restart() const {
    constexpr std::size_t little = std::size_t{16} << 20U;
    return !stream_.is_open() || !stream_ || appended_size_ > 2 * first_size_ + little;
}

void Journal::discard() {
    stream_ = {};
    std::error_code ignored;
    fs::remove(path_, ignored);
}

std::vector<fs::path> Journal::abandoned(const fs::path& folder) {
    std::error_code ignored;
    auto files =
        fs::is_directory(folder, ignored) ? xcore::list_folder(folder) : std::vector<fs::path>();
    std::erase_if(files, [](const fs::path& file) {
        return file.extension() != ".journal" || !lock_journal(file);
    });
    return files;
}

xcore::Value Journal::read_about(const fs::path& file) {
    const xcore::Bytes bytes = xcore::read_file(file);
    xcore::ByteReader reader(bytes, "the journal");
    return xcore::with_context(xcore::to_utf8(file), [&] { return read_head(reader); });
}

void Journal::read_objects(const fs::path& file, xgame::Objects& objects) {
    const xcore::Bytes bytes = xcore::read_file(file);
    xcore::with_context(xcore::to_utf8(file), [&] {
        xcore::ByteReader reader(bytes, "the journal");
        static_cast<void>(read_head(reader));
        Replay replay;
        replay.take(read_sized(reader));
        try {
            while (reader.remaining() > 0) {
                replay.take(read_sized(reader));
            }
        } catch (const xcore::Error&) {
            xcore::log(xcore::LogLevel::warning, "the last step was cut short, and is left out");
        }
        replay.make(objects);
    });
}

}  // namespace xeditor
