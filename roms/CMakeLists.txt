find_program(CA65 ca65 REQUIRED)
find_program(LD65 ld65 REQUIRED)

add_subdirectory(firmware)
add_subdirectory(firmware/basic)
add_subdirectory(slipstream)
