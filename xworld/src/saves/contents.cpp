#include "saves/contents.hpp"

#include <xworld/components/identity.hpp>

#include <xcore/error.hpp>

#include "saves/allowance.hpp"

#include <utility>

namespace xworld::detail {
namespace {

using xcore::ErrorCode;
using xgame::ObjectId;

void write_with_schema(xcore::ByteWriter& writer, xcore::ConstAnyRef source) {
    xcore::write_value(writer, xcore::schema_of(*source.type));
    xcore::write_fields(writer, source);
}

// Another schema is that of an older engine.
void read_with_schema(xcore::ByteReader& reader, xcore::AnyRef target) {
    const xcore::Value schema = xcore::read_value(reader);
    if (schema == xcore::schema_of(*target.type)) {
        xcore::read_fields(reader, target, {.checked = false});
        return;
    }
    Allowance allowance(reader.remaining());
    xcore::Value dropped;
    xcore::assign_fields(target, xcore::read_by_schema(reader, schema, &allowance.left),
                         {.checked = false, .unknown = &dropped});
}

void write_saved_ids(xcore::ByteWriter& writer, const xgame::Objects& objects,
                     std::span<const xgame::Object> listed) {
    xcore::write_varint(writer, listed.size());
    for (const xgame::Object object : listed) {
        xcore::write_varint(writer, objects.id_of(object));
    }
}

void write_saved_block(xcore::ByteWriter& writer, const xgame::Objects& objects,
                       const xcore::Type& type, std::span<const xgame::Object> owners) {
    const xcore::Conversion conversion{.use = xcore::FieldUse::saved,
                                       .references = &objects.references()};
    xcore::ByteWriter fields;
    for (const xgame::Object owner : owners) {
        try {
            xcore::write_fields(fields, objects.read(owner, type), conversion);
        } catch (const xcore::Error& error) {
            const Name* name = objects.find<Name>(owner);
            xcore::fail(
                error.code(),
                component_label(objects.id_of(owner), name != nullptr ? name->text : "", type.name),
                ": ", error.what());
        }
    }
    xcore::write_value(writer, type.name);
    xcore::write_value(writer, xcore::schema_of(type, conversion.use));
    write_saved_ids(writer, objects, owners);
    xcore::write_varint(writer, fields.bytes().size());
    writer.write_bytes(fields.bytes());
}

// Whatever is counted takes a byte at least, so a false count reserves no memory.
std::size_t read_saved_count(xcore::ByteReader& reader) {
    const std::uint64_t count = xcore::read_varint(reader);
    if (count > reader.remaining()) {
        xcore::fail(ErrorCode::bad_data, "a count of ", count, " is more than the save can hold");
    }
    return static_cast<std::size_t>(count);
}

std::vector<ObjectId> read_saved_ids(xcore::ByteReader& reader) {
    std::vector<ObjectId> ids(read_saved_count(reader));
    for (ObjectId& id : ids) {
        id = xcore::read_varint(reader);
    }
    return ids;
}

void check_block_owners(const SavedBlock& block, std::span<const ObjectId> ids) {
    std::vector<ObjectId> owners = block.owners;
    std::ranges::sort(owners);
    auto rest = ids.begin();
    for (const ObjectId owner : owners) {
        rest = std::lower_bound(rest, ids.end(), owner);
        if (rest == ids.end() || *rest++ != owner) {
            xcore::fail(ErrorCode::bad_data, component_label(owner, "", block.type_name),
                        ": there is no such object, or it has two");
        }
    }
}

}  // namespace

// The bytes depend neither on the order in which types were added nor on those that nobody has.
xcore::Bytes write_save_contents(const World& world, const Progress& progress) {
    const xgame::Objects& objects = world.objects;
    objects.check_types_are_named();
    if (objects.next_id() > saved_id_limit) {
        xcore::fail(ErrorCode::too_large, "the ids of objects must be below ", saved_id_limit);
    }
    std::vector<std::pair<const xcore::Type*, std::vector<xgame::Object>>> blocks;
    for (const xcore::Type* type : objects.types()) {
        if (!objects.is_transient(*type)) {
            blocks.emplace_back(type, objects.owners_of(*type));
        }
    }
    std::erase_if(blocks, [](const auto& block) { return block.second.empty(); });
    std::ranges::sort(blocks, {},
                      [](const auto& block) { return std::string_view(block.first->name); });

    xcore::ByteWriter writer;
    write_with_schema(writer, world.random);
    write_with_schema(writer, progress);
    xcore::write_varint(writer, objects.next_id());
    write_saved_ids(writer, objects, objects.all());
    xcore::write_varint(writer, blocks.size());
    for (const auto& [type, owners] : blocks) {
        write_saved_block(writer, objects, *type, owners);
    }
    return writer.bytes();
}

SaveContents read_save_contents(xcore::ByteView bytes) {
    xcore::ByteReader reader(bytes, "the save");
    SaveContents contents{xcore::Random(), {}, 1, {}, {}, bytes.size()};
    read_with_schema(reader, contents.random);
    read_with_schema(reader, contents.progress);
    contents.next_id = xcore::read_varint(reader);
    contents.ids = read_saved_ids(reader);

    ObjectId last = 0;
    for (const ObjectId id : contents.ids) {
        if (id <= std::exchange(last, id)) {
            xcore::fail(ErrorCode::bad_data, "object ", id, " is out of order");
        }
    }
    if (contents.next_id <= last || contents.next_id > saved_id_limit) {
        xcore::fail(ErrorCode::bad_data, "the next id cannot be ", contents.next_id);
    }

    for (std::size_t left = read_saved_count(reader); left > 0; --left) {
        SavedBlock block{.type_name = xcore::read_value(reader).as_text(),
                         .schema = xcore::read_value(reader),
                         .owners = read_saved_ids(reader),
                         .fields = reader.read_bytes(read_saved_count(reader))};
        if (!contents.blocks.empty() && block.type_name <= contents.blocks.back().type_name) {
            xcore::fail(ErrorCode::bad_data, "the type '", block.type_name, "' is out of order");
        }
        check_block_owners(block, contents.ids);
        contents.blocks.push_back(std::move(block));
    }
    if (reader.remaining() > 0) {
        xcore::fail(ErrorCode::bad_data, "there are bytes after its last component");
    }
    return contents;
}

std::map<ObjectId, std::string> read_saved_names(const SaveContents& contents) {
    std::map<ObjectId, std::string> names;
    const auto block =
        std::ranges::find(contents.blocks, xcore::type_of<Name>().name, &SavedBlock::type_name);
    if (block == contents.blocks.end()) {
        return names;
    }
    xcore::ByteReader reader(block->fields);
    for (const ObjectId owner : block->owners) {
        Name name;
        try {
            xcore::read_fields(reader, name);
        } catch (const xcore::Error&) {
            break;
        }
        names[owner] = name.text.substr(0, 100);
    }
    return names;
}

std::string component_label(ObjectId id, std::string_view object_name, std::string_view type_name) {
    const std::string name = object_name.empty() ? "" : xcore::concat(" ('", object_name, "')");
    return xcore::concat("object ", id, name, ", component '", type_name, "'");
}

}  // namespace xworld::detail
