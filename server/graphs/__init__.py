"""Motion graphs in a show: the project of the Graphs page, and a graph as a source."""
