#pragma once

namespace xworld {
class Quests;
}

namespace xscript {

class Scripts;

/// Gives all scripts the table `quests`, with which they start and ask about quests, report what
/// happens, lead conversations, and supply conditions and actions. A mod cannot replace a condition
/// or an action of the game or of another mod, and those of a stopped script do nothing. The quests
/// must be there whenever a script runs.
void expose_quests(Scripts& scripts, xworld::Quests& quests);

}  // namespace xscript
