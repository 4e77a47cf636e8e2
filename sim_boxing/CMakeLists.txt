understudy_library(sim_boxing PUBLIC understudy_agents)
file(GLOB sources CONFIGURE_DEPENDS rules/*.cpp players/*.cpp drawing/*.cpp)
target_sources(understudy_sim_boxing PRIVATE ${sources})
understudy_embed(understudy_sim_boxing boxing_bindings bindings.toml)
