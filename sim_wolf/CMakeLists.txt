find_package(nlohmann_json REQUIRED)

understudy_library(sim_wolf PUBLIC understudy_agents PRIVATE nlohmann_json::nlohmann_json)
understudy_sources(understudy_sim_wolf rules levels players drawing guards evolution experiment)
understudy_embed(understudy_sim_wolf wolf_bindings bindings.toml)
understudy_embed(understudy_sim_wolf wolf_castle levels/castle.level)
understudy_embed(understudy_sim_wolf wolf_arena levels/arena.level)
understudy_embed(understudy_sim_wolf hgnn_file guards/hgnn.json)
understudy_embed(understudy_sim_wolf gagnn_file guards/gagnn.json)
