"""`make pictures`: the manual's pictures, the screens among them taken from the panel models."""

import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image

from eller_host import book, generate, render

from .checks import solution, walk
from .mazes import ROOT
from .screen import Screen

IMAGES = ROOT / "docs/images"
GAP = 12


def shot(screen, scale):
    screen.settle(0.2)
    picture = Image.fromarray(screen.picture())
    return picture.resize((scale * picture.width, scale * picture.height), Image.NEAREST)


def screens(board, scale, name):
    """Scroll mode, then a puzzle's three steps, side by side."""
    screen, shots = Screen(board), []
    screen.pico.type("new seed=7")
    scrolled = screen.panel.scrolled
    screen.pico.until(lambda: screen.panel.scrolled > scrolled + 25)
    for commands in (["pause"], ["mode puzzle", "new seed=7"], ["next"], ["next"]):
        for command in commands:
            screen.pico.type(command)
        shots.append(shot(screen, scale))
    save_rows(name, shots)


def game(board, scale, level):
    """A level's card, then the level a third solved, with a hint, and then its map."""
    screen = Screen(board, "START = 'play'")
    screen.pico.type(f"level {level}")
    screen.redrawn()
    shots = [shot(screen, scale)]
    walk(screen, level, len(solution(level)) // 3)
    screen.pico.run(1)
    screen.pico.type("hint")
    shots.append(shot(screen, scale))
    screen.pico.type("pause")
    screen.redrawn()
    screen.pico.run(0.6)  # The player blinks.
    return [*shots, shot(screen, scale)]


def paper():
    """A book's fourth puzzle and its first answers, and a poster's map."""
    with tempfile.TemporaryDirectory() as folder:
        booklet, poster = Path(folder, "book.pdf"), Path(folder, "poster.pdf")
        book(booklet, title="Mazes for Class 4", seed=7)
        render(generate(70, 90, 7), poster, ends=True, cell="5mm")
        pages = [
            pypdfium2.PdfDocument(path.read_bytes())[number]
            for path, number in ((booklet, 3), (booklet, 20), (poster, 0))
        ]
    return [page.render(0.6).to_pil() for page in pages]


def save_rows(name, *rows):
    width = max(sum(shot.width + GAP for shot in shots) for shots in rows) + GAP
    sheet = Image.new("RGB", (width, sum(shots[0].height + GAP for shots in rows) + GAP), "#555")
    top = GAP
    for shots in rows:
        left = (width - sum(shot.width + GAP for shot in shots) + GAP) // 2
        for shot in shots:
            sheet.paste(shot, (left, top + (shots[0].height - shot.height) // 2))
            left += shot.width + GAP
        top += shots[0].height + GAP
    sheet.save(IMAGES / name, optimize=True)


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    render(
        generate(56, 14, 7),
        IMAGES / "maze.png",
        force=True,
        solution=True,
        cell=12,
        wall=2,
    )
    render(generate(8, 4, 23), IMAGES / "sets.svg", force=True, sets=True)
    screens("ssd1306-128x64", 2, "oled.png")
    screens("waveshare-lcd-1.3", 1, "lcd.png")
    save_rows("play.png", game("waveshare-lcd-1.3", 1, 16), game("waveshare-oled-1.3", 2, 16))
    save_rows("paper.png", paper())
