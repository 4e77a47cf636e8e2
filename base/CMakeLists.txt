find_package(cereal REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_path(UNDERSTUDY_ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(UNDERSTUDY_ZSTD_LIBRARY zstd REQUIRED)

understudy_core_library(base PUBLIC cereal::cereal ${UNDERSTUDY_FMT} Threads::Threads
  PRIVATE Eigen3::Eigen ${UNDERSTUDY_ZSTD_LIBRARY} ZLIB::ZLIB)
target_include_directories(understudy_base SYSTEM PRIVATE ${UNDERSTUDY_ZSTD_INCLUDE_DIR})
if(UNDERSTUDY_SANITIZE)
  # These checks keep Eigen's temporaries in memory, which makes training many times slower.
  set_source_files_properties(network.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS
    "-O2;-fno-sanitize=null,alignment,object-size,pointer-overflow,vptr;-fno-sanitize-address-use-after-scope")
endif()
