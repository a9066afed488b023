import importlib

from IPython.core.interactiveshell import InteractiveShell

import sanaphor
from sanaphor.views.html import fragment
from tests.samples import mubarak


def test_a_notebook_shows_a_document_as_html(tmp_path):
    shell = InteractiveShell.instance(ipython_dir=str(tmp_path))
    try:
        importlib.reload(sanaphor)
        assert shell.display_formatter.format(mubarak())[0]["text/html"] == fragment(mubarak())
    finally:
        shell.restore_sys_module_state()
        InteractiveShell.clear_instance()
