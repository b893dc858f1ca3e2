# Runs one test of assay_add_golden_test: exports, lets the backend draw, and checks what it dumped.
cmake_minimum_required(VERSION 3.22)

# What an earlier run dumped must not pass for this one's.
file(REMOVE_RECURSE ${FOLDER}/dump ${FOLDER}/report.html)
file(MAKE_DIRECTORY ${FOLDER}/dump)
if(BACKEND MATCHES "{bundle}")
  execute_process(COMMAND ${PROGRAM} export ${INPUT} -o ${FOLDER}/bundle ${OPTIONS}
                  COMMAND_ERROR_IS_FATAL ANY)
endif()
string(REPLACE "{input}" "${INPUT}" BACKEND "${BACKEND}")
string(REPLACE "{bundle}" "${FOLDER}/bundle" BACKEND "${BACKEND}")
string(REPLACE "{dump}" "${FOLDER}/dump" BACKEND "${BACKEND}")
execute_process(COMMAND ${BACKEND} RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "The backend failed: ${status}")
endif()

if(NOT "--exact" IN_LIST CHECK_OPTIONS)
  list(APPEND CHECK_OPTIONS --report ${FOLDER}/report.html)
endif()
execute_process(COMMAND ${PROGRAM} check ${INPUT} ${FOLDER}/dump ${OPTIONS} ${CHECK_OPTIONS}
                RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "The check failed. Its files are in ${FOLDER}")
endif()
