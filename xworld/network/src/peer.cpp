#include "peer.hpp"

#include <xworld/components/solids.hpp>

#include <xcore/fields/fields.hpp>
#include <xcore/log.hpp>
#include <xnet/checks.hpp>

#include "world_state.hpp"

namespace xworld::detail {
namespace {

// Says whether a world has a server or a client.
struct PeerClaim final : Extension {
    std::weak_ptr<const void> holder;
};

std::size_t most_words(SentBy sender) {
    return sender == SentBy::players ? max_request_words : max_message_words;
}

}  // namespace

InputValue::InputValue(const xgame::Objects& objects, const xcore::Type* type) : objects_(objects) {
    if (type == nullptr) {
        return;
    }
    layout_ = layout_of(*type, Purpose::input);
    if (!layout_.unbounded_field.empty()) {
        xcore::reject("the input's field '", layout_.unbounded_field,
                      "' needs a `min` and a `max`, or else a player could send any number");
    }
    value_ = xcore::Any(*type);
    write(neutral_);
}

void InputValue::read(WordView words) {
    if (value_) {
        unflatten(layout_, value_.ref().data, objects_, {.words = words});
    }
}

void InputValue::write(Words& words) const {
    words.clear();
    if (value_) {
        flatten(layout_, value_.ref().data, objects_, words);
    }
}

void InputValue::release() {
    if (value_) {
        xcore::visit_fields(value_.ref(), [](xcore::AnyRef part, const xcore::FieldOptions&) {
            if (part.type->kind == xcore::TypeKind::boolean) {
                *static_cast<bool*>(part.data) = false;
            }
        });
    }
}

std::uint64_t InputValue::buttons() {
    std::uint64_t hash = 0;
    if (value_) {
        xcore::visit_fields(value_.ref(), [&hash](xcore::AnyRef part, const xcore::FieldOptions&) {
            const bool counts = part.type->is_plain && part.type->kind != xcore::TypeKind::real;
            const std::string_view bytes(static_cast<const char*>(part.data),
                                         counts ? part.type->size : 0);
            hash = hash * 31 + std::hash<std::string_view>()(bytes) + 1;
        });
    }
    return hash;
}

Peer::Peer(World& its_world, Controls its_controls)
    : world(its_world),
      controls(std::move(its_controls)),
      input(world.objects, controls.input),
      claim_(std::make_shared<int>()),
      given_input_(input.neutral()) {
    if ((controls.input != nullptr) != static_cast<bool>(controls.steer)) {
        xcore::reject(
            "the controls need both a type of input and a function to steer by, or neither");
    }
    auto& claim = world.state().extension<PeerClaim>();
    if (!claim.holder.expired()) {
        xcore::reject("the world has a server or a client already");
    }
    add_network_types(world.objects);
    claim.holder = claim_;
}

void Peer::set_input(xcore::ConstAnyRef given) {
    if (!given || given.type != controls.input) {
        xcore::reject("the input is not of the type that the controls were made for");
    }
    xcore::with_context("the input is not valid", [&] {
        scratch_.clear();
        flatten(input.layout(), given.data, world.objects, scratch_);
        if (scratch_.size() > max_input_words) {
            xcore::fail(xcore::ErrorCode::too_large, "it has more than ", max_input_words,
                        " numbers");
        }
        input.read(scratch_);
    });
    given_input_.swap(scratch_);
}

void Peer::take_input(Words& words) {
    words = given_input_;
    input.read(words);
    input.release();
    input.write(given_input_);
}

void Peer::steer(Object object, const InputTick& tick) {
    if (!controls.steer || !world.objects.alive(object)) {
        return;
    }
    const auto* transform = world.objects.find<const Transform>(object);
    const Transform before = transform != nullptr ? *transform : Transform();
    try {
        controls.steer(world, object, input.ref(), tick);
    } catch (...) {
        mend(object, before);
        throw;
    }
    mend(object, before);
}

// A player can choose the input that makes the game divide by zero.
void Peer::mend(Object object, const Transform& before) {
    xgame::Objects& objects = world.objects;
    const auto* transform = objects.find<const Transform>(object);
    if (transform != nullptr && !is_valid(*transform)) {
        objects.get<Transform>(object) = before;
        warn_once("steering gave a transform that is not finite, which is ignored");
    }
    const auto* character = objects.find<const Character>(object);
    if (character != nullptr && !(glm::length(character->velocity) < 1e6F &&
                                  character->jump >= 0.0F && character->jump < 1e6F)) {
        objects.get<Character>(object).velocity = {};
        objects.get<Character>(object).jump = 0.0F;
        warn_once("steering gave a velocity or a jump that is out of range, which is ignored");
    }
}

void Peer::declare(std::string_view name, SentBy senders) {
    Declared& declared = declared_[world.objects.message(name).name];
    declared.by_server |= senders != SentBy::players;
    declared.by_players |= senders != SentBy::server;
}

// A script may have replaced the type since it was declared.
Layout Peer::layout_for(std::string_view name, SentBy sender) {
    const bool is_request = sender == SentBy::players;
    const auto found = declared_.find(name);
    if (found == declared_.end() ||
        !(is_request ? found->second.by_players : found->second.by_server)) {
        xcore::reject("the message '", name.substr(0, max_name_size),
                      "' has not been declared as sent by ", is_request ? "players" : "the server");
    }
    Layout& layout = found->second.layout;
    if (const xcore::Type& type = world.objects.message(name); layout.type != &type) {
        layout = layout_of(type, Purpose::message);
    }
    layout.purpose = is_request ? Purpose::request : Purpose::message;
    return layout;
}

Envelope Peer::pack(xcore::ConstAnyRef message, Object object, SentBy sender) {
    if (!message) {
        xcore::reject("there is no message to send");
    }
    const Layout layout = layout_for(message.type->name, sender);
    if (layout.type != message.type) {
        xcore::reject("another type of message has been declared as '", message.type->name, "'");
    }
    Envelope envelope{message.type->name, layout.hash, world.objects.id_of(object)};
    xcore::with_context("cannot send '" + envelope.name + "'",
                        [&] { flatten(layout, message.data, world.objects, envelope.words); });
    static_cast<void>(unpack(envelope, sender));  // What the other end would refuse throws here.
    return envelope;
}

xcore::Any Peer::unpack(const Envelope& envelope, SentBy sender, std::vector<Link>* links) {
    const Layout layout = layout_for(envelope.name, sender);
    if (layout.hash != envelope.hash) {
        warn_once("the message '" + envelope.name +
                  "' is ignored, since its fields differ at the other end");
        return {};
    }
    return xcore::with_context("the message '" + envelope.name + "' is not valid", [&] {
        if (envelope.words.size() > most_words(sender)) {
            xcore::fail(xcore::ErrorCode::too_large, "it has more than ", most_words(sender),
                        " numbers, or ", most_words(sender) * bytes_in_a_word, " bytes of text");
        }
        xcore::Any message(*layout.type);
        unflatten(layout, message.ref().data, world.objects,
                  {.words = envelope.words, .links = links});
        xnet::check_message(message.ref(), sender == SentBy::server);
        return message;
    });
}

void Peer::deliver(PlayerId from, Object object, xcore::ConstAnyRef message) {
    if (deliveries_ == 0) {
        std::erase_if(listeners_, [](const auto& held) { return held.expired(); });
    } else if (deliveries_ >= 16) {
        xcore::reject("the message '", message.type->name,
                      "' is sent again by its own handler without end; ask who sent it first");
    }
    const auto end = [](int* count) { --*count; };
    const std::unique_ptr<int, decltype(end)> under_way(&++deliveries_, end);
    // NOLINTNEXTLINE(modernize-loop-convert): a listener can add another.
    for (std::size_t index = 0, count = listeners_.size(); index < count; ++index) {
        if (const auto listener = listeners_[index].lock()) {
            (*listener)(from, object, message);
        }
    }
    if (object ? world.objects.alive(object) : from == the_server) {
        world.objects.send_any(object, message);
    }
}

xgame::Subscription Peer::listen(Multiplayer::Listener listener) {
    if (!listener) {
        xcore::reject("a message handler is empty");
    }
    auto held = std::make_shared<const Multiplayer::Listener>(std::move(listener));
    listeners_.emplace_back(held);
    return held;
}

Object Peer::object_of(PlayerId player) const {
    xgame::Objects& objects = world.objects;
    Object oldest;
    objects.each<const Owner>([&](Object object, const Owner& owner) {
        if (owner.player == player && owner.steered &&
            (!oldest || objects.id_of(object) < objects.id_of(oldest))) {
            oldest = object;
        }
    });
    return oldest;
}

// A tag that only one end knows does no harm, so tags are left out.
std::vector<Signature> Peer::signatures() const {
    std::vector<Signature> list{{"protocol", "xworld", std::to_string(protocol_version)}};
    for (const ModVersion& mod : world.mods) {
        list.push_back({"mod", xnet::to_text(mod.name), xnet::to_text(mod.version)});
    }
    for (const Layout& layout : replicated_layouts(world.objects)) {
        if (!is_tag(*layout.type)) {
            list.push_back({"component", layout.type->name, std::to_string(layout.hash)});
        }
    }
    for (const auto& [name, declared] : declared_) {
        const Layout layout = layout_of(world.objects.message(name), Purpose::message);
        list.push_back({"message", name,
                        xcore::concat(layout.hash, declared.by_server ? "s" : "",
                                      declared.by_players ? "p" : "")});
    }
    if (controls.input != nullptr) {
        list.push_back({"input", controls.input->name, std::to_string(input.layout().hash)});
    }
    return list;
}

void Peer::warn_once(const std::string& text) {
    if (warnings_.size() < 100 && std::ranges::find(warnings_, text) == warnings_.end()) {
        xcore::log(xcore::LogLevel::warning, warnings_.emplace_back(text));
    }
}

}  // namespace xworld::detail
