"""Labelling sequences: what segmentation, tagging and entity recognition have in common.

A method learns a `Task` and gives an `Engine`, whose `Scorer` labels tokens. For the CRF, an `Observer`
turns tokens into attributes, `templates` combine those into features, `training` learns their weights as
a `CRF`, and a `Decoder` is that CRF compiled for speed.
"""
