def some(items):
    """`items` as a list. It fails if there are none, since a loop over them would check nothing."""
    items = list(items)
    assert items, "There is nothing to check."
    return items
