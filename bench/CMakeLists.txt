find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(understudy_bench ${sources})
understudy_configure(understudy_bench)
target_link_libraries(understudy_bench PRIVATE understudy_sim_boxing benchmark::benchmark_main)
