"""One performer of a show: their source, their thread, and their frames made into poses."""
