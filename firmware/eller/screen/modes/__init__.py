"""What can be on the panel, one mode to a file. Each is loaded when it is entered."""
