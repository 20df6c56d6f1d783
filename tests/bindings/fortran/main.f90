program main
  use arrays
  use misuse
  use operations
  implicit none
  character(16) :: topic

  call get_command_argument(1, topic)
  if (topic == "arrays") call test_arrays()
  if (topic == "misuse") call test_misuse()
  if (topic == "operations") call test_operations()
  if (topic == "stop") call fail_without_stat()
  print '(i0, a, i0, a)', checks - failures, " of ", checks, " checks passed"
  if (checks == 0 .or. failures > 0) error stop
end program
