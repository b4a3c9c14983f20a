"""The neural methods: `cnn`, `rnn` and `lstm-crf`.

    tokens → `inputs` → a sum of embeddings → the layers of an `architecture` → scores for the chain

The architecture is a list of layers, and is written once. `student` gives that list to PyTorch to learn its
weights, and is the only module that imports it. `runner` gives the same list to compiled kernels, so a
trained `network` needs no PyTorch and is as safe with threads and `fork` as any other model.
"""

from wenmai import algorithms

algorithms.choose("layers")
