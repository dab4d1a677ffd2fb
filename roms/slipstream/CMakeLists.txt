set(stem ${CMAKE_CURRENT_BINARY_DIR}/slipstream)
file(GLOB includes CONFIGURE_DEPENDS *.inc circuits/*.inc)
file(GLOB sources CONFIGURE_DEPENDS *.s)

# Every source in circuits/ becomes a file on the disc. They are numbered in the order of their names.
file(GLOB circuit_sources CONFIGURE_DEPENDS circuits/*.s)
set(circuits)
foreach(source ${circuit_sources})
  list(LENGTH circuits count)
  math(EXPR count "${count} + 1")
  set(circuit ${CMAKE_CURRENT_BINARY_DIR}/circuit${count})
  add_custom_command(OUTPUT ${circuit}.bin
    COMMAND ${CA65} ${source} -o ${circuit}.o
    COMMAND ${LD65} -C ${CMAKE_CURRENT_SOURCE_DIR}/circuits/circuit.cfg ${circuit}.o -o ${circuit}.bin
    DEPENDS ${source} ${includes} circuits/circuit.cfg
    BYPRODUCTS ${circuit}.o
    COMMENT "Assembling Slipstream's circuit ${count}" VERBATIM)
  list(APPEND circuits ${circuit}.bin)
endforeach()

# Each tool runs beside its own files, so that slipstream.dbg holds only relative names.
add_custom_command(OUTPUT ${stem}.o
  COMMAND ${CA65} -g -D CIRCUITS=${count} --bin-include-dir ${CMAKE_CURRENT_BINARY_DIR} slipstream.s -o ${stem}.o
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS ${sources} ${includes} ${circuits}
  COMMENT "Assembling Slipstream" VERBATIM)

add_custom_command(OUTPUT ${stem}.ssd ${stem}.sym ${stem}.dbg
  COMMAND ${LD65} -C ${CMAKE_CURRENT_SOURCE_DIR}/slipstream.cfg slipstream.o -o slipstream.bin
          -Ln slipstream.labels --dbgfile slipstream.dbg -m slipstream.map
  COMMAND ${CMAKE_COMMAND} -E cat slipstream.bin ${circuits} > slipstream.ssd
  COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/symbols.cmake
  DEPENDS ${stem}.o ${circuits} slipstream.cfg symbols.cmake
  BYPRODUCTS ${stem}.bin ${stem}.labels ${stem}.map
  COMMENT "Linking slipstream.ssd" VERBATIM)

add_custom_target(slipstream ALL DEPENDS ${stem}.ssd ${stem}.sym ${stem}.dbg)
