# Joins OBJECTS, all compiled for one ISA, into OUTPUT, and makes their weak symbols local.
#
# Every object carries its own copy of the inline functions that it uses, std::min for one, and the
# linker keeps any one copy for the whole program. If that is the AVX-512 copy, older CPUs crash.

execute_process(COMMAND ${COMPILER} -r -nostdlib -fuse-ld=bfd -Wl,--force-group-allocation
                        -o ${OUTPUT}.joined ${OBJECTS}
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${NM} --defined-only ${OUTPUT}.joined
                OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " [VW] [^\n]+" weak "${symbols}")
list(TRANSFORM weak REPLACE "^ . " "")
list(JOIN weak "\n" weak)
file(WRITE ${OUTPUT}.weak "# weak symbols\n${weak}\n")
execute_process(COMMAND ${OBJCOPY} --localize-symbols=${OUTPUT}.weak ${OUTPUT}.joined ${OUTPUT}
                COMMAND_ERROR_IS_FATAL ANY)
