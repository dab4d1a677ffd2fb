# The targets of this folder are replayed by its ordinary test. Built by tools/fuzz, each is also a libFuzzer program.
set(guards LINKER:--wrap=fopen,--wrap=g_file_set_contents_full,--wrap=g_mkdir_with_parents)
target_sources(fuzz_test_helpers PRIVATE tape/images.c ${PROJECT_SOURCE_DIR}/src/cli/bbc_file.c)
pkg_check_modules(zip_writer REQUIRED IMPORTED_TARGET libarchive)
target_link_libraries(fuzz_test_helpers PUBLIC PkgConfig::zip_writer)
target_link_options(fuzz_test_helpers PUBLIC ${guards})
target_link_libraries(fuzz_test_helpers PUBLIC pitwall_traces pitwall_dap)

if(CMAKE_C_FLAGS MATCHES fuzzer-no-link)
  # Coverage of the 6502's cores tells the fuzzer nothing. Clang takes many minutes to optimise the fast ones sanitized.
  target_compile_options(pitwall_cpu PRIVATE -fno-sanitize=fuzzer-no-link)
  set_property(SOURCE ${PROJECT_SOURCE_DIR}/src/cpu/fast.c ${PROJECT_SOURCE_DIR}/src/cpu/noting.c
    TARGET_DIRECTORY pitwall_cpu APPEND PROPERTY COMPILE_OPTIONS -O0)
  # These layers compare times and cells, not bytes of the input, and tracing that would take a third of the time.
  foreach(layer base chips machine av)
    target_compile_options(pitwall_${layer} PRIVATE -fno-sanitize-coverage=trace-cmp)
  endforeach()
  set_property(SOURCE ${PROJECT_SOURCE_DIR}/src/media/head.c TARGET_DIRECTORY pitwall_media
    APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
  set_property(SOURCE fuzz/libfuzzer/large_blocks.c APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=all)
  file(GLOB targets RELATIVE ${CMAKE_CURRENT_LIST_DIR} ${CMAKE_CURRENT_LIST_DIR}/*_target.c)
  list(TRANSFORM targets REPLACE "_target.c$" "")
  foreach(target ${targets})
    add_executable(${target}_fuzzer fuzz/libfuzzer/main.c fuzz/libfuzzer/large_blocks.c)
    target_compile_definitions(${target}_fuzzer PRIVATE FUZZ_TARGET=${target}_target)
    target_link_libraries(${target}_fuzzer PRIVATE fuzz_test_helpers)
    target_link_options(${target}_fuzzer PRIVATE -fsanitize=fuzzer
      LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
  endforeach()
else()
  # This target is for clang-tidy and editors.
  add_library(fuzzer_main OBJECT EXCLUDE_FROM_ALL fuzz/libfuzzer/main.c fuzz/libfuzzer/large_blocks.c)
  target_compile_definitions(fuzzer_main PRIVATE FUZZ_TARGET=disc_target)
  target_link_libraries(fuzzer_main PRIVATE fuzz_test_helpers)
endif()
