"""Prints the CPU seconds that sgfmill takes to parse standard input, and the nodes that it finds."""

import gc
import sys
import time

from sgfmill import sgf_grammar

data = sys.stdin.buffer.read()
# The collector would spend more time on the growing trees than the parser does.
gc.disable()
start = time.process_time()
waiting = sgf_grammar.parse_sgf_collection(data)
nodes = 0
while waiting:
    tree = waiting.pop()
    nodes += len(tree.sequence)
    waiting.extend(tree.children)
print(time.process_time() - start, nodes)
