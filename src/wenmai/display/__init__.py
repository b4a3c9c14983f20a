"""How results are shown: as tables for people, and as JSON lines, CoNLL-U and plain text for programs.

Views of every token must keep up with the models, so they are compiled and turn a block of results into
UTF-8 at once. Views of a few rows are drawn by Rich.
"""
