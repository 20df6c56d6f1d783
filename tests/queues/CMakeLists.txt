# The runtime's queues and threads, without Kokkos, whose OpenMP ThreadSanitizer cannot follow.
add_executable(shoal_queue_tests conveyor.cpp engine.cpp first_launch.cpp main.cpp policy.cpp profile.cpp)
shoal_target_defaults(shoal_queue_tests)
shoal_host_only(shoal_queue_tests)
target_link_libraries(shoal_queue_tests PRIVATE shoal_test_runner shoal_runtime shoal_core Threads::Threads)
set_target_properties(shoal_queue_tests PROPERTIES UNITY_BUILD ON)

foreach(topic conveyor engine first_launch policy profile)
  add_test(NAME queues_${topic} COMMAND shoal_queue_tests --filenames-as-tags "[#${topic}]")
  set_tests_properties(queues_${topic} PROPERTIES FAIL_REGULAR_EXPRESSION "No tests ran" TIMEOUT 600)
endforeach()
