"""The wires to a panel, one kind a file. A bus knows commands from data, and no controller."""
