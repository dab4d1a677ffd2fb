# A project of its own, which tools/check-ports builds once for each toolchain.
cmake_minimum_required(VERSION 3.22)
project(pitwall_port LANGUAGES C)
include(../../tools/cmake/core.cmake)

add_executable(port main.c host.c)
target_link_libraries(port PRIVATE pitwall_core m)
set_target_properties(port PROPERTIES SUFFIX .exe)
