"""Talking to a board, and its stream as a source. docs/protocol.md describes the messages."""
