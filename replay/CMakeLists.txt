find_package(Eigen3 REQUIRED NO_MODULE)

understudy_library(replay PUBLIC understudy_capture PRIVATE Eigen3::Eigen)
