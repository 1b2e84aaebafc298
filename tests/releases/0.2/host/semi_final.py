"""The example of hosting.md, as a function."""

from board_arcade.hosting import Bot, open_table


def semi_final(first_user, second_user, deadline):
    table = open_table(
        "ludo",
        seats=[first_user, Bot("hard"), second_user],
        options={"quick": True},
        reference="cup-7/semi-1",
        starts_by=deadline,
    )
    return table
