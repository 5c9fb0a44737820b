"""A later release may add fields, so its answers are compared in the released ones alone."""


def only(fields, actual):
    """`actual`, cut down to the fields that `fields` has."""
    if isinstance(fields, dict) and isinstance(actual, dict):
        return {key: only(value, actual[key]) for key, value in fields.items()}
    if isinstance(fields, list) and actual is not None and len(fields) == len(actual):
        return [only(*pair) for pair in zip(fields, actual, strict=True)]
    return actual


def assert_same_game(actual, released):
    """Sentences may be reworded, and a revision may be higher."""
    fields = {k: v for k, v in released.items() if k not in ("said", "revision", "device")}
    different = {
        key: (actual[key], old) for key, old in fields.items() if only(old, actual[key]) != old
    }
    assert not different, different
    assert actual["revision"] >= released["revision"]
    assert actual["said"]
