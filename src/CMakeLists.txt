# One target a layer. A layer includes only the headers of the layers that it can reach through USES.
pitwall_layer(base)
pitwall_layer(host USES machine PACKAGES glib-2.0 inih libpng minizip zlib libisal liblzma libzstd soxr)
find_package(BZip2 REQUIRED)
target_link_libraries(pitwall_host PUBLIC ${BZIP2_LIBRARIES})
# The core calls host.h, and the host is written on the core.
target_link_libraries(pitwall_base INTERFACE $<LINK_ONLY:pitwall_host>)
pitwall_layer(cpu USES base)
if(PITWALL_SANITIZE)
  # These two take minutes over the fast core's web of jumps. The exact core gives UBSan the same definitions.
  set_source_files_properties(cpu/fast.c cpu/noting.c PROPERTIES COMPILE_OPTIONS
    "-fno-sanitize=undefined;-fno-sanitize-address-use-after-scope")
endif()
# Intel's cores from Skylake to Comet Lake decode a jump slowly if it touches a 32-byte boundary; this gains them 5%.
include(CheckCCompilerFlag)
check_c_compiler_flag(-Wa,-mbranches-within-32B-boundaries ASSEMBLER_CAN_PAD_JUMPS)
if(ASSEMBLER_CAN_PAD_JUMPS)
  target_compile_options(pitwall_cpu PRIVATE -Wa,-mbranches-within-32B-boundaries)
endif()
pitwall_layer(media USES base)
pitwall_layer(chips USES media)
pitwall_layer(machine USES cpu chips media)
# An access to I/O passes through many small functions in these layers, and joining them as the program is linked gains
# it 3%. The objects also have plain code, which is quicker for everything else to link.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND NOT PITWALL_SANITIZE)
  foreach(layer pitwall_chips pitwall_machine)
    target_compile_options(${layer} PRIVATE -flto -ffat-lto-objects)
    target_link_options(${layer} INTERFACE $<IF:$<STREQUAL:$<TARGET_PROPERTY:NAME>,pitwall>,-flto=auto,-fno-lto>)
  endforeach()
endif()
pitwall_layer(av USES machine)
# GCC would copy and clear rows and samples with x86's string instructions, which are slower than the C library.
set_source_files_properties(av/audio.c av/display_rows.c av/display_tv.c PROPERTIES COMPILE_OPTIONS
  "-fno-builtin-memcpy;-fno-builtin-memset")
pitwall_layer(history USES av)
pitwall_layer(symbols USES machine)
pitwall_layer(debug USES history symbols)
pitwall_layer(game USES debug)
pitwall_layer(laps USES game)
pitwall_layer(emulator USES laps)
pitwall_layer(monitor USES emulator)
pitwall_layer(api USES monitor)
target_compile_definitions(pitwall_api PRIVATE PITWALL_VERSION="${PROJECT_VERSION}")

# Our firmware, our game with its symbols and source, and the built-in profiles.
set(built ${PROJECT_BINARY_DIR}/roms)
file(GLOB bundled CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/roms/slipstream/*.s ${PROJECT_SOURCE_DIR}/roms/slipstream/*.inc game/profiles/*.ini)
list(APPEND bundled ${built}/firmware/os.rom ${built}/firmware/dfs.rom
  ${built}/firmware/tape.rom ${built}/firmware/basic.rom
  ${built}/slipstream/slipstream.ssd ${built}/slipstream/slipstream.sym ${built}/slipstream/slipstream.dbg)
add_custom_command(OUTPUT bundled_files.c
  COMMAND ${CMAKE_COMMAND} "-DFILES=${bundled}" -DOUTPUT=bundled_files.c -P ${PROJECT_SOURCE_DIR}/tools/cmake/embed.cmake
  DEPENDS firmware basic slipstream ${bundled} ${PROJECT_SOURCE_DIR}/tools/cmake/embed.cmake VERBATIM)
target_sources(pitwall_emulator PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/bundled_files.c)

# Around the core
pitwall_layer(traces USES api host PACKAGES glib-2.0 libcjson)
pitwall_layer(store USES api host PACKAGES glib-2.0 libarchive)
file(RELATIVE_PATH program_to_data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/pitwall)
set_source_files_properties(store/workbench.c PROPERTIES COMPILE_DEFINITIONS PITWALL_PROGRAM_TO_DATA="${program_to_data}")
if(PITWALL_SDL)
  pitwall_layer(sdl USES store PACKAGES sdl2 SDL2_ttf fontconfig libpng soxr)
  # SDL.h would otherwise read every x86 intrinsic, which takes longer than compiling most of these files.
  target_compile_definitions(pitwall_sdl PUBLIC SDL_DISABLE_IMMINTRIN_H)
  set(window USES sdl WITHOUT no_window.c)
endif()
pitwall_layer(app USES store ${window})
pitwall_layer(dap USES api PACKAGES glib-2.0 libcjson)
pitwall_layer(cli USES dap app traces PACKAGES libedit)

add_executable(pitwall main.c)
target_link_libraries(pitwall PRIVATE pitwall_cli)
set_target_properties(pitwall PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The shared library is the files that define the public calls, and as much of the layers as they draw in.
add_library(libpitwall SHARED $<TARGET_OBJECTS:pitwall_api>)
target_link_libraries(libpitwall PRIVATE pitwall_api)
# This leaves out stb_ds's hash tables, which are unused, and with them their seed: the library has no variables.
set_source_files_properties(base/containers.c PROPERTIES COMPILE_OPTIONS "-ffunction-sections;-fdata-sections")
target_link_options(libpitwall PRIVATE LINKER:--as-needed,--gc-sections)
set_target_properties(libpitwall PROPERTIES OUTPUT_NAME pitwall EXPORT_NAME pitwall LINKER_LANGUAGE C
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
