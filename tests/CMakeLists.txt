set(environment PITWALL=${PROJECT_BINARY_DIR}/pitwall PITWALL_BUILD=${PROJECT_BINARY_DIR}
  PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support PYTHONDONTWRITEBYTECODE=1)
if(PITWALL_SANITIZE)
  # Before 2.76, GLib's own allocator would hide its blocks from ASan.
  # ASan's check of strstr measures the whole text each time, so that splitting a large file takes quadratic time.
  list(APPEND environment G_SLICE=always-malloc ASAN_OPTIONS=intercept_strstr=0
    "LSAN_OPTIONS=print_suppressions=0:suppressions='${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.supp'")
endif()

# A test that lacks Acorn's ROMs or the corpus exits with status 77 and is counted as skipped.
function(pitwall_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300 ENVIRONMENT "${environment}")
endfunction()

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder ${folders})
  # FOLDER/*_test.c are cmocka programs, linked to the folder's other C files and to the layer of its name, or else to all.
  file(GLOB programs CONFIGURE_DEPENDS ${folder}/*_test.c)
  if(programs)
    set(subject pitwall_api)
    if(TARGET pitwall_${folder})
      set(subject pitwall_${folder})
    endif()
    file(GLOB helpers CONFIGURE_DEPENDS ${folder}/*.c)
    list(REMOVE_ITEM helpers ${programs})
    add_library(${folder}_test_helpers STATIC support/test.c ${helpers})
    target_include_directories(${folder}_test_helpers PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    target_compile_definitions(${folder}_test_helpers PUBLIC
      SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")
    target_link_libraries(${folder}_test_helpers PUBLIC ${subject} pitwall_host PkgConfig::cmocka)
  endif()
  foreach(program ${programs})
    get_filename_component(name ${program} NAME_WE)
    add_executable(${folder}_${name} ${program})
    target_link_libraries(${folder}_${name} PRIVATE ${folder}_test_helpers)
    pitwall_test(${folder}/${name} ${folder}_${name})
  endforeach()

  # FOLDER/*_test.py drive the program from outside.
  file(GLOB scripts CONFIGURE_DEPENDS ${folder}/*_test.py)
  foreach(script ${scripts})
    get_filename_component(name ${script} NAME_WE)
    pitwall_test(${folder}/${name}.py ${Python3_EXECUTABLE} ${script})
  endforeach()

  # FOLDER/*.mon with a "# run:" line are monitor scripts that must exit 0; see support/run_case.py.
  file(GLOB cases CONFIGURE_DEPENDS ${folder}/*.mon)
  foreach(case ${cases})
    file(STRINGS ${case} run REGEX "^# run:")
    if(run)
      get_filename_component(name ${case} NAME)
      pitwall_test(${folder}/${name} ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/support/run_case.py ${case})
    endif()
  endforeach()
endforeach()

# The window's tests answer its requests for other machines as the program does.
if(PITWALL_SDL)
  target_link_libraries(sdl_test_helpers PUBLIC pitwall_app)
endif()

find_package(Threads REQUIRED)
target_link_libraries(api_threads_test PRIVATE Threads::Threads)

# package/install_test.py builds the examples against an installation. This target is for clang-tidy and editors.
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/examples/*.c)
add_library(examples OBJECT EXCLUDE_FROM_ALL ${examples})
target_include_directories(examples PRIVATE ${PROJECT_SOURCE_DIR}/src/include)

# A build with SDL leaves this file out, so it is compiled here to keep it in step with sdl/window.h.
add_library(no_window OBJECT ${PROJECT_SOURCE_DIR}/src/app/no_window.c)
target_compile_options(no_window PRIVATE -Wconversion -Wmissing-prototypes)
target_link_libraries(no_window PRIVATE pitwall_api)

# tools/check-ports and tools/web build these for other systems. This target is for clang-tidy and editors.
file(GLOB page CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/web/*.c)
add_library(port OBJECT EXCLUDE_FROM_ALL ports/main.c ports/host.c ${page})
target_compile_options(port PRIVATE -Wno-attributes)
target_link_libraries(port PRIVATE pitwall_api)

# Likewise for what tools/web builds.
file(GLOB web_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/web/*.c)
add_library(web_glue OBJECT EXCLUDE_FROM_ALL ${web_sources})
target_link_libraries(web_glue PRIVATE pitwall_api)

include(fuzz/fuzz.cmake)

# The cases that an independent emulator passes on Acorn's ROMs, and some of them again on other machines.
function(machine_case case)
  string(REPLACE ";" "" variant "${ARGN}")
  pitwall_test(cases/${case}${variant} ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/support/run_case.py
    ${CMAKE_CURRENT_SOURCE_DIR}/cases/${case} ${ARGN})
endfunction()

file(GLOB cases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/cases cases/*/*.mon)
foreach(case ${cases})
  file(STRINGS cases/${case} run REGEX "^# run:")
  if(run)
    machine_case(${case} --firmware acorn)
    if(case MATCHES "^revs/" AND NOT case MATCHES "on-track") # whose picture has Acorn's font
      machine_case(${case} --firmware open)
    endif()
  endif()
endforeach()
machine_case(revs/practice.mon --firmware acorn --model b-1770)
machine_case(revs/boot-superior.mon --firmware acorn --model master)
machine_case(revs/boot-plus.mon --firmware acorn --model master)
