"""The rules of a board file, and the opening of the parts that it names."""
