find_library(CSV_LIBRARY csv REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)

understudy_library(logs PUBLIC understudy_capture understudy_host PRIVATE ${CSV_LIBRARY} nlohmann_json::nlohmann_json ZLIB::ZLIB)
# Compiled as one file, this folder uses up GCC's allowance for inlining before it reaches the loop over cells.
target_compile_options(understudy_logs PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=120>)
