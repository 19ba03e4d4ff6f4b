target_sources(xengine_xgame PRIVATE
  conditions.cpp
  dialogue.cpp
  journal.cpp
  log_tables.cpp
  quest.cpp
  quest_check.cpp
  quest_file.cpp
  quest_flow.cpp
  quest_machine.cpp
  quest_rules.cpp
  stages.cpp)
