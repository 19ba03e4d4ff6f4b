// The compact form of described values. Fields follow each other in the order of their table, with
// no names. Whole numbers are varints, and a list, an optional or a text starts with its length.
// A structure with no fields takes one byte, so that every value takes at least one.

#include <xcore/error.hpp>

#include "fields/encoding.hpp"
#include "fields/parts.hpp"

namespace xcore {
namespace detail {
namespace {

void write_part(ByteWriter& writer, AnyRef source, const Conversion& conversion, int depth) {
    check_nesting(depth);
    const Type& type = *source.type;
    switch (type.kind) {
    case TypeKind::boolean:
        write_varint(writer, held<bool>(source) ? 1 : 0);
        break;
    case TypeKind::integer:
    case TypeKind::enumeration:
        write_signed(writer, load_integer(source));
        break;
    case TypeKind::real:
        type.size == sizeof(float) ? writer.write(held<float>(source))
                                   : writer.write(held<double>(source));
        break;
    case TypeKind::text:
        write_text(writer, held<std::string>(source));
        break;
    case TypeKind::reference:
        write_value(writer, name_of_reference(source, conversion));
        break;
    case TypeKind::value:
        write_value(writer, held<Value>(source));
        break;
    case TypeKind::adapter:
        write_part(writer, element_of(source).ref(), conversion, depth + 1);
        break;
    case TypeKind::list:
    case TypeKind::optional:
        write_varint(writer, length_of(source));
        [[fallthrough]];
    case TypeKind::array:
        for (std::size_t index = 0, length = length_of(source); index < length; ++index) {
            write_part(writer, item_of(source, index), conversion, depth + 1);
        }
        break;
    case TypeKind::structure: {
        const std::size_t start = writer.bytes().size();
        for (const Field& field : type.fields) {
            if (is_used(field, conversion.use)) {
                write_part(writer, field_of(source, field), conversion, depth + 1);
            }
        }
        if (writer.bytes().size() == start) {
            write_varint(writer, 0);
        }
    }
    }
}

class FieldReader {
public:
    FieldReader(ByteReader& reader, const Conversion& conversion)
        : reader_(reader), conversion_(conversion) {}

    void read(AnyRef target, const FieldOptions& options, int depth) {
        check_nesting(depth);
        const Type& type = *target.type;
        switch (type.kind) {
        case TypeKind::boolean:
            held<bool>(target) = read_varint(reader_) != 0;
            break;
        case TypeKind::integer:
        case TypeKind::enumeration:
            store_integer(target, read_signed(reader_));
            break;
        case TypeKind::real:
            read_real(target);
            break;
        case TypeKind::text:
            held<std::string>(target) = read_text(reader_);
            break;
        case TypeKind::reference:
            set_reference(target, read_value(reader_), conversion_);
            break;
        case TypeKind::value:
            held<Value>(target) = read_value(reader_);
            break;
        case TypeKind::array:
        case TypeKind::list:
        case TypeKind::optional:
            read_items(target, options, depth + 1);
            break;
        case TypeKind::structure:
            read_members(target, depth + 1);
            break;
        case TypeKind::adapter: {
            Any element(*type.element);
            read(element.ref(), options, depth + 1);
            type.from_element(target.data, element.ref().data);
        }
        }
        if (conversion_.checked) {
            check_one(target, options);
        }
    }

private:
    void read_real(AnyRef target) {
        if (target.type->size == sizeof(float)) {
            held<float>(target) = reader_.read<float>();
        } else {
            held<double>(target) = reader_.read<double>();
        }
    }

    // A list grows only as its items arrive, so a false length takes no memory.
    void read_items(AnyRef target, const FieldOptions& options, int depth) {
        const Type& type = *target.type;
        const bool is_fixed = type.kind == TypeKind::array;
        const std::size_t length = is_fixed ? type.count : read_count(reader_);
        if (type.kind == TypeKind::optional && length > 1) {
            fail(ErrorCode::bad_data, "an optional value is there ", length, " times");
        }
        if (!is_fixed) {
            type.resize(target.data, 0);
        }
        for (std::size_t index = 0; index < length; ++index) {
            if (!is_fixed && index == length_of(target)) {
                type.resize(target.data, std::min(length, 2 * index + 16));
            }
            read(item_of(target, index), options, depth);
        }
    }

    void read_members(AnyRef target, int depth) {
        const std::size_t start = reader_.position();
        for (const Field& field : target.type->fields) {
            if (!is_used(field, conversion_.use)) {
                continue;
            }
            try {
                read(field_of(target, field), field.options, depth);
            } catch (const Error& error) {
                fail(error.code(), "field '", field.name, "': ", error.what());
            }
        }
        if (reader_.position() == start) {
            static_cast<void>(read_varint(reader_));
        }
    }

    ByteReader& reader_;
    const Conversion& conversion_;
};

}  // namespace
}  // namespace detail

void write_fields(ByteWriter& writer, ConstAnyRef source, const Conversion& conversion) {
    detail::write_part(writer, detail::unlocked(source), conversion, 0);
}

void read_fields(ByteReader& reader, AnyRef target, const Conversion& conversion) {
    detail::FieldReader(reader, conversion).read(target, detail::no_options(), 0);
}

}  // namespace xcore
