# For a cross build: pitwall_core, which is all of the core and no host. PITWALL_NATIVE names a finished native build,
# from which it takes the version, the layers and the assembled ROMs.
get_filename_component(pitwall_root ${CMAKE_CURRENT_LIST_DIR}/../.. ABSOLUTE)
include(${CMAKE_CURRENT_LIST_DIR}/warnings.cmake)
load_cache(${PITWALL_NATIVE} READ_WITH_PREFIX native_ CMAKE_PROJECT_VERSION PITWALL_CORE_LAYERS)

# The header-only libraries, apart from the rest of this system's headers.
file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/headers)
foreach(header stb uthash.h xxhash.h)
  find_path(folder_of_${header} ${header} PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${folder_of_${header}}/${header} ${CMAKE_BINARY_DIR}/headers/${header} SYMBOLIC)
endforeach()

list(TRANSFORM native_PITWALL_CORE_LAYERS REPLACE ".+" ${pitwall_root}/src/\\0/*.c OUTPUT_VARIABLE core_layers)
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS ${core_layers})
add_library(pitwall_core OBJECT ${core_sources} ${PITWALL_NATIVE}/src/bundled_files.c)
target_include_directories(pitwall_core PUBLIC ${pitwall_root}/src ${pitwall_root}/src/include)
target_include_directories(pitwall_core SYSTEM PUBLIC ${CMAKE_BINARY_DIR}/headers)
target_compile_definitions(pitwall_core PUBLIC _XOPEN_SOURCE=700 PITWALL_VERSION="${native_CMAKE_PROJECT_VERSION}")
target_compile_options(pitwall_core PUBLIC -std=c11 -fmacro-prefix-map=${pitwall_root}/= PRIVATE -Wall -Wextra
  "${source_warnings}" $<$<BOOL:${PITWALL_WERROR}>:-Werror>)
