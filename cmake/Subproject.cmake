# Takes out of a parent project's cache what Shoal's configuration put there on the way. Shoal's
# targets have what they need by now, and the parent's own searches start as they would without it.

get_directory_property(shoal_new_entries CACHE_VARIABLES)
list(REMOVE_ITEM shoal_new_entries ${shoal_parent_entries})
# project() would otherwise lend Shoal's version to a parent that has none.
list(FILTER shoal_new_entries INCLUDE REGEX
     "^(CMAKE_PROJECT_VERSION|OpenMP_|CMAKE_HAVE_.*PTHREAD|THREADS_|FIND_PACKAGE_MESSAGE_DETAILS_)")
foreach(entry IN LISTS shoal_new_entries)
  unset(${entry} CACHE)
endforeach()
