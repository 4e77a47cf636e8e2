# For scripts/windows. CMake passes no -I for a folder that it takes the compiler to know.
list(APPEND CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES /usr/include)
