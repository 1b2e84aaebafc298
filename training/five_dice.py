"""Works out the table from which Five Dice's hard bot plays. It takes some seconds."""

from argparse import ArgumentParser
from pathlib import Path

from board_arcade.fivedice.bots import table


def main() -> None:
    parser = ArgumentParser(prog="python -m training.five_dice", description=__doc__)
    usual = Path(table.__file__).with_name(table.FILE)
    parser.add_argument("--out", type=Path, default=usual, help="a file in place of the app's")
    out = parser.parse_args().out
    means = table.work_out()
    out.write_bytes(table.LAYOUT.pack(*means))
    print(f"Wrote {out}. Best play averages {means[-1]:.3f} points.")


if __name__ == "__main__":
    main()
