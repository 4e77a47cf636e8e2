find_package(cereal REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

understudy_library(base PUBLIC cereal::cereal fmt::fmt Threads::Threads
  PRIVATE Eigen3::Eigen PkgConfig::zstd tomlplusplus::tomlplusplus ZLIB::ZLIB)
if(UNDERSTUDY_SANITIZE)
  # These checks keep Eigen's temporaries in memory, which makes training many times slower.
  set_source_files_properties(network.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS
    "-O2;-fno-sanitize=null,alignment,object-size,pointer-overflow,vptr;-fno-sanitize-address-use-after-scope")
endif()
