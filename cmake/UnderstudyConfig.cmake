# Gives Understudy::understudy, the shared library, and Understudy::static.
include(${CMAKE_CURRENT_LIST_DIR}/UnderstudyTargets.cmake)
