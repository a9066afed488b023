"""A virtual screen, on which a file is dragged out of another program with the mouse."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

_FILE_MANAGER = Path(__file__).with_name("file_manager.py")


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def virtual_screen():
    """Yield the display's name. The browser may have all of it but the 200 pixels on the right."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1200x800x24", "-nolisten", "tcp"]
    with _running(command, stderr=subprocess.DEVNULL) as screen:
        yield ":" + screen.stdout.readline().strip()


@contextmanager
def dragging(path, display):
    """Drag the file over the browser. It is dropped when the block calls what this yields."""
    environment = os.environ | {"DISPLAY": display}

    def mouse(actions):
        subprocess.run(["xdotool", *actions.split()], env=environment, check=True)

    with _running([sys.executable, _FILE_MANAGER, path], env=environment) as source:
        assert source.stdout.readline() == "ready\n"
        way = ((1130, 60), (1110, 80), (900, 300), (700, 400), (600, 420), (590, 425))
        mouse("mousemove 1140 50 mousedown 1 " + " ".join(f"sleep 0.1 mousemove {x} {y}" for x, y in way))
        yield lambda: mouse("mousemove 580 430 sleep 0.1 mouseup 1")
