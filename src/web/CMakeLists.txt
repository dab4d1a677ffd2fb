# The core as WebAssembly. It is a project of its own, which tools/web builds with tools/cmake/toolchains/wasm32.cmake.
cmake_minimum_required(VERSION 3.22)
project(pitwall_web LANGUAGES C)
set(CMAKE_C_VISIBILITY_PRESET hidden)
include(../../tools/cmake/core.cmake)

add_executable(core glue.c no_code.c png.c resampler.c)
target_compile_options(core PRIVATE -Wall -Wextra -Wconversion $<$<BOOL:${PITWALL_WERROR}>:-Werror>)
target_link_libraries(core PRIVATE pitwall_core m)
# The installed API and glue.h are exported. What is left undefined, which is most of host.h, the page supplies.
target_link_options(core PRIVATE -mexec-model=reactor
  LINKER:--export-dynamic,--export=malloc,--export-table,--import-undefined,--strip-all)
set_target_properties(core PROPERTIES SUFFIX .wasm)
