find_package(Eigen3 REQUIRED NO_MODULE)

understudy_core_library(replay PUBLIC understudy_capture PRIVATE Eigen3::Eigen)
# Apart from the rest, so that the compiler spends its whole allowance for inlining on their loops.
set_source_files_properties(ranker.cpp ranker_training.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(UNDERSTUDY_SANITIZE)
  # These checks keep Eigen's temporaries in memory, which makes training many times slower.
  set_source_files_properties(ranker.cpp ranker_training.cpp PROPERTIES COMPILE_OPTIONS
    "-O2;-fno-sanitize=null,alignment,object-size,pointer-overflow,vptr;-fno-sanitize-address-use-after-scope")
endif()
