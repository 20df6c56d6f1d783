add_subdirectory(command)

if(SHOAL_ENABLE_BENCHMARKS)
  add_subdirectory(fusion)
  add_subdirectory(scorecard)
  target_link_libraries(shoal_command PRIVATE shoal_scorecard)
endif()
