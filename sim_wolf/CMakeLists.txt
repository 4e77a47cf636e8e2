find_package(nlohmann_json REQUIRED)

understudy_library(sim_wolf PUBLIC understudy_agents PRIVATE nlohmann_json::nlohmann_json)
file(GLOB sources CONFIGURE_DEPENDS rules/*.cpp levels/*.cpp players/*.cpp drawing/*.cpp guards/*.cpp evolution/*.cpp
  experiment/*.cpp)
target_sources(understudy_sim_wolf PRIVATE ${sources})
understudy_embed(understudy_sim_wolf wolf_bindings bindings.toml)
understudy_precompile(understudy_sim_wolf)
understudy_embed(understudy_sim_wolf hgnn_file guards/hgnn.json)
understudy_embed(understudy_sim_wolf gagnn_file guards/gagnn.json)
