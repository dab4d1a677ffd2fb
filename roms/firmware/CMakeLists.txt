# The OS and the two filing systems come from one link, so that they share routines and one symbol file.
find_program(OD65 od65 REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} os/*.s dfs/*.s tape/*.s)
file(GLOB includes CONFIGURE_DEPENDS *.inc)

set(objects)
foreach(source ${sources})
  string(REPLACE "/" "_" object ${source}.o)
  add_custom_command(OUTPUT ${object}
    COMMAND ${CA65} -I ${CMAKE_CURRENT_SOURCE_DIR} -o ${object} ${CMAKE_CURRENT_SOURCE_DIR}/${source}
    DEPENDS ${source} ${includes} VERBATIM)
  list(APPEND objects ${object})
endforeach()

add_custom_command(OUTPUT os.rom dfs.rom tape.rom firmware.sym
  COMMAND ${CMAKE_COMMAND} -DOD65=${OD65} "-DOBJECTS=${objects}" -DOUTPUT=firmware.cfg
    -DTEMPLATE=${CMAKE_CURRENT_SOURCE_DIR}/firmware.cfg.in -P ${CMAKE_CURRENT_SOURCE_DIR}/place.cmake
  COMMAND ${LD65} -C firmware.cfg -Ln firmware.sym -m firmware.map ${objects}
  DEPENDS ${objects} firmware.cfg.in place.cmake VERBATIM)
add_custom_target(firmware ALL DEPENDS os.rom dfs.rom tape.rom firmware.sym)
