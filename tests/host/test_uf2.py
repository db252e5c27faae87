import hashlib
import struct
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import TCPServer

import pytest
from littlefs import LittleFS

from eller_host import EllerError
from eller_host.link import ports
from eller_host.provision import boardfile, models, uf2
from rig.image import further_images


def blocks(data):
    return [struct.unpack_from("<8I256s", data, at) for at in range(0, len(data), 512)]


def fake_base(machine=b"Pico W", files_at=0x12C000, version=b"1.25", family=0xE48BFF56):
    chip, end = (b"RP2040", 0x200000) if b"2" not in machine else (b"RP2350", 0x400000)
    text = b"MicroPython v%s.0 Raspberry Pi %s with %s" % (version, machine, chip)
    page = struct.pack("<II", 0x10000000 + files_at, end - files_at) + text
    return b"".join(
        struct.pack(
            "<8I476sI",
            0x0A324655,
            0x9E5D5157,
            0x2000,
            0x10000000 + 256 * n,
            256,
            n,
            3,
            family,
            page,
            0x0AB16F30,
        )
        for n in range(3)
    )


def test_every_sector_of_the_image_is_whole(eller, image):
    assert "ALL FILES" in eller(f"uf2 --micropython {image} --board sh1106 -o out.uf2").out
    made, base = blocks(Path("out.uf2").read_bytes()), blocks(image.read_bytes())
    addresses = [block[3] for block in made]
    assert addresses == sorted(set(addresses))
    assert set(Counter(address // 4096 for address in addresses).values()) == {16}
    assert [block[5:7] for block in made] == [(n, len(made)) for n in range(len(made))]
    assert {(block[3], block[8]) for block in base} < {(block[3], block[8]) for block in made}


def test_a_pico_ws_files_are_at_its_own_offset(tmp_path):
    (tmp_path / "base.uf2").write_bytes(fake_base())
    made, model = uf2.build(boardfile.load("pico"), tmp_path / "base.uf2", None)
    disk = LittleFS(block_size=4096, block_count=212, mount=False)
    disk.context.buffer[:] = b"".join(block[8] for block in blocks(made) if block[3] >= 0x1012C000)
    disk.mount()
    assert (model, sorted(disk.listdir("/"))) == ("pico-w", ["eller_board.py", "lib", "main.py"])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"<html>", "not a whole UF2"),
        (bytes(512), "not a UF2"),
        (fake_base()[:1024], "missing"),
        (fake_base(family=0xE48BFF5A), "RISC-V"),
        (fake_base(family=0x1234), "not for the RP2040 or the RP2350"),
        (fake_base(family=0xE48BFF59), "layout .* not known"),
        (fake_base(b"Other"), "layout .* not known"),
        (fake_base(files_at=0x100000), "layout .* not known"),
        (fake_base(version=b"1.22"), "1.23 or later"),
        (fake_base(), "for the pico-w, not the pico"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_base_is_refused(tmp_path, data, cause):
    (tmp_path / "base.uf2").write_bytes(data)
    with pytest.raises(EllerError, match=cause):
        uf2.build(boardfile.load("pico"), tmp_path / "base.uf2", "pico")


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A server on loopback in place of the download site. It gives each of its `answers` once."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            answer = server.answers.pop(0)
            self.send_response(200 if answer else 404)
            self.end_headers()
            self.wfile.write(answer)

        def log_message(self, *_):
            pass

    with TCPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.answers, server.cache = [], [], tmp_path / "cache"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(models, "_DOWNLOADS", f"http://127.0.0.1:{server.server_address[1]}/")
        monkeypatch.setattr(models, "cache_folder", lambda: server.cache)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_download_is_checked_against_its_hash_and_cached(site, monkeypatch, capfd):
    good = fake_base()
    known = models.MODELS["pico-w"]._replace(sha256=hashlib.sha256(good).hexdigest())
    monkeypatch.setitem(models.MODELS, "pico-w", known)
    site.answers += [b"", fake_base(version=b"1.26"), good, good]
    for cause in ("404.*get http.*RPI_PICO_W-.*some other way", "SHA-256 differs"):
        with pytest.raises(EllerError, match=cause):
            models.official_image(known)
        assert not list(site.cache.iterdir())
    assert models.official_image(known) == models.official_image(known)
    assert site.asked == ["/RPI_PICO_W-20251209-v1.27.0.uf2"] * 3
    models.official_image(known).write_bytes(b"damaged in the cache")
    assert uf2.build(boardfile.load("pico"), None, "pico-w")[1] == "pico-w"
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("model", models.MODELS)
def test_no_model_takes_a_download_that_is_not_its_own(site, model):
    site.answers += [b"<html>Please log in to the network</html>"]
    with pytest.raises(EllerError, match="SHA-256 differs"):
        uf2.build(boardfile.load("pico"), None, model)
    assert not list(site.cache.iterdir())


def test_a_site_that_is_down_is_one_short_line(site, eller):
    site.shutdown()
    site.server_close()
    (line,) = eller("uf2 --model pico", 2).err.splitlines()
    assert "refused" in line and "--micropython" in line and "Pool" not in line


def test_the_hashes_are_those_of_the_official_images():
    images = {path.name: path for path in further_images()}
    pairs = [(m, images.get(f"{m.build}-{m.release}.uf2")) for m in models.MODELS.values()]
    if not (pairs := [(model, path) for model, path in pairs if path]):
        pytest.skip("no official images: PICO_IMAGES names their folder")
    for model, path in pairs:
        assert hashlib.sha256(path.read_bytes()).hexdigest() == model.sha256


@pytest.mark.parametrize(
    ("model", "machine", "files_at"),
    [("pico2", b"Pico2", 0x100000), ("pico2-w", b"Pico 2 W", 0x180000)],
)
def test_a_pico_2_has_its_own_family_and_layout(tmp_path, model, machine, files_at):
    base = fake_base(machine, files_at, family=0xE48BFF59)
    (tmp_path / "base.uf2").write_bytes(base)
    made, found = uf2.build(boardfile.load("pico"), tmp_path / "base.uf2", None)
    first, *rest = blocks(made)
    assert (found, first[3], first[7]) == (model, 0x10FFFF00, 0xE48BFF57)
    assert [block[5:8] for block in rest] == [(n, len(rest), 0xE48BFF59) for n in range(len(rest))]
    disk = LittleFS(block_size=4096, block_count=(0x400000 - files_at) // 4096, mount=False)
    disk.context.buffer[:] = b"".join(b[8] for b in rest if b[3] >= 0x10000000 + files_at)
    disk.mount()
    assert "main.py" in disk.listdir("/") and rest[-1][3] == 0x103FFF00
    # Official images begin with that block themselves.
    (tmp_path / "base.uf2").write_bytes(made[:512] + base)
    assert len(uf2.build(boardfile.load("pico"), tmp_path / "base.uf2", model)[0]) == len(made)


def test_a_board_in_bootsel_mode_decides_the_model(eller, monkeypatch):
    asked = []
    monkeypatch.setattr(
        uf2, "build", lambda board, base, model: (asked.append(model), (b"", model or "pico"))[1]
    )
    monkeypatch.setattr(ports, "_boot_files", lambda: list(Path().glob("*.TXT")))
    assert "RPI-RP2 drive" in eller("uf2").out
    Path("one.TXT").write_text("UF2 Bootloader v1.0\nModel: Raspberry Pi RP2350\nBoard-ID: RP2350")
    done = eller("uf2 --force")
    assert "pico2" in done.err and "RP2350 drive" in done.out
    eller("uf2 --force --model pico-w")
    Path("two.TXT").write_text("Board-ID: RPI-RP2")
    assert "name the model" in eller("uf2 --force", 2).err
    assert asked == [None, "pico2", "pico-w"]


def test_an_image_that_holds_files_already_is_no_base(tmp_path):
    (tmp_path / "base.uf2").write_bytes(fake_base())
    made, _ = uf2.build(boardfile.load("pico"), tmp_path / "base.uf2", None)
    (tmp_path / "made.uf2").write_bytes(made)
    with pytest.raises(EllerError, match="holds files already"):
        uf2.build(boardfile.load("pico"), tmp_path / "made.uf2", None)
