"""The yardstick: Eller's algorithm as it is usually written, with circular linked lists."""

from random import getrandbits


def rows(width, height):
    left, right = list(range(width)), list(range(width))
    row = bytearray(width)
    for _ in range(height):
        for x in range(width):
            row[x] = 0
            if x + 1 < width and right[x] != x + 1 and getrandbits(8) < 150:
                right[left[x + 1]] = right[x]
                left[right[x]] = left[x + 1]
                right[x] = x + 1
                left[x + 1] = x
                row[x] = 1
            if right[x] != x and getrandbits(8) >= 100:
                left[right[x]] = left[x]
                right[left[x]] = right[x]
                left[x] = right[x] = x
            else:
                row[x] |= 2
        yield row
