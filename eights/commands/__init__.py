"""One file for each command, whose function `command` is a thin layer over the library."""
