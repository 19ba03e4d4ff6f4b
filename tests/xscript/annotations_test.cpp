#include <xscript/annotations.hpp>

#include <xcore/fields/standard_types.hpp>
#include <xcore/files/files.hpp>

#include "xscript/flow_kit.hpp"

#include <map>

namespace {

struct Hoard {
    std::vector<Hoard> inner{};
    std::map<std::string, int> coins{};
    std::optional<xgame::Object> keeper{};
};

void describe(xcore::FieldTable<Hoard>& table) {
    table.field("inner", &Hoard::inner)
        .field("coins", &Hoard::coins)
        .field("kept by", &Hoard::keeper);
}

}  // namespace

TEST_CASE("Every function and table that a script sees is Lua's own or is annotated") {
    test::FlowGame game;
    game.scripts.expose("deep.down.here", [] {});
    game.scripts.expose("annotations", [&] { return game.scripts.annotations(); });
    // The names are those of Lua 5.4's manual.
    CHECK(game.eval(R"(
        local own = [[ _G _VERSION assert collectgarbage coroutine error getmetatable ipairs load
            math next pairs pcall print rawequal rawget rawlen rawset require select setmetatable
            string table tonumber tostring type utf8 xpcall ]]
        local text, missing, count = annotations(), {}, 0
        local function visit(prefix, holder)
            for key, value in pairs(holder) do
                local name = prefix .. key
                local line = type(value) == "function" and "function " .. name .. "(" or name .. " = "
                if not own:find("%s" .. name .. "%s") then
                    count = count + 1
                    missing[#missing + 1] = not text:find("\n" .. line, 1, true) and name or nil
                    if type(value) == "table" then visit(name .. ".", value) end
                end
            end
        end
        visit("", _G)
        return count > 50, text:find("function math.clamp(", 1, true) ~= nil, table.unpack(missing)
    )") == "true, true");
}

TEST_CASE("Annotations follow the descriptions of components, messages and exposed functions") {
    test::FlowGame game;
    const auto bury = [](xgame::Object /*who*/, const Hoard& /*hoard*/,
                         std::optional<float> /*end*/) {
        return std::tuple(true, std::optional<glm::vec3>());
    };
    game.scripts.expose(
        "treasure.bury", bury,
        {.parameters = "who, hoard, end", .summary = "Digs.\nDeep.", .for_mods = false});
    game.scripts.expose("fire_trap:douse", [](xgame::Object /*trap*/, int /*litres*/) {},
                        {"litres"});
    game.run(R"(
        component("fire_trap", {heat = 1.5, target = field.object(), mode = field.enum({"on", "o\"ff"})})
        message("hit", {damage = field.integer(0)}))");
    const std::string text = game.scripts.annotations();
    for (const char* part : {
             "---@field fire_trap FireTrap\n",
             "---@field name string\n",
             "---@class FireTrap.fields: Component\n---@field heat number\n"
             "---@field mode \"on\"|\"o\\034ff\"\n---@field target? Object\n\n"
             "---@class FireTrap: FireTrap.fields\n",
             "---@class FireTrap\nlocal methods = {}\n\n---@param litres integer\n"
             "function methods:douse(litres) end\n",
             "---@class HitMessage.fields\n---@field damage integer\n",
             "---@field on_hit? fun(self: self, message: HitMessage",
             "---@overload fun(message: \"hit\", timeout?: number): HitMessage, Object\n",
             "---@class TreasureBuryHoard\n---@field inner? TreasureBuryHoard[]\n"
             "---@field coins? table<string, integer>\n---@field [\"kept by\"] Object?\n",
             "---Digs.\n---Deep. Mods lack it.\n---@param who Object\n"
             "---@param hoard TreasureBuryHoard\n---@param end_? number\n---@return boolean\n"
             "---@return vec3?\nfunction treasure.bury(who, hoard, end_) end\n",
         }) {
        INFO(part);
        CHECK(text.find(part) != std::string::npos);
    }

    const std::filesystem::path file = game.folder.path() / "types" / "xengine.lua";
    xscript::write_annotations(game.scripts, file);
    const xcore::Bytes written = xcore::read_file(file);
    CHECK((xcore::text_of(written) == text));
}
