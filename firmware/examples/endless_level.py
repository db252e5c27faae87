"""A game level with no bottom: each row is made only when the player gets there."""

from eller import Maze

level = Maze(12, seed=7)
x = 0
for row in level:
    # Every region opens downwards somewhere, but maybe not from this corridor.
    left = right = x
    while not row.wall_west(left):
        left -= 1
    while not row.wall_east(right):
        right += 1
    holes = [column for column in range(left, right + 1) if not row.wall_south(column)]
    if not holes:
        print("stuck at depth", row.y)
        break
    x = holes[0]
    print("down through column", x)
