"""The linear-chain CRF that segments, tags and finds entities.

An `Observer` turns tokens into attributes, `templates` combine attributes into features, `training`
learns their weights as a `CRF`, and a `Decoder` is that CRF compiled for speed.
"""
