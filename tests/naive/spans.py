"""Spans and their scores, by definition."""


def spans_of(tags):
    """Every stretch of one label with no boundary inside it and a boundary at each end."""

    def boundary(i):
        if i in (0, len(tags)):
            return True
        before, after = tags[i - 1], tags[i]
        return before[0] in "OELSU" or after[0] in "OBSU" or before[2:] != after[2:]

    return [
        (start, end, tags[start][2:])
        for start in range(len(tags))
        for end in range(start + 1, len(tags) + 1)
        if tags[start] != "O" and [i for i in range(start, end + 1) if boundary(i)] == [start, end]
    ]


def correct(gold, predicted):
    """How many predictions can be paired off with a gold span."""
    count = 0
    for wanted, given in zip(gold, predicted, strict=True):
        left = list(wanted)
        for span in given:
            if span in left:
                left.remove(span)
                count += 1
    return count
