"""How Sanaphor names itself to a server. Wikimedia asks each client for a way to reach its operator."""

import os
from importlib.metadata import version
from urllib.parse import quote

CONTACT = "SANAPHOR_CONTACT"


def user_agent() -> str:
    """Return the User-Agent header, with the address that the variable SANAPHOR_CONTACT holds, if any."""
    contact = quote(os.environ.get(CONTACT, "").strip(), safe="@:/ +<>?=&#~,", errors="replace")
    return f"Sanaphor/{version('sanaphor')} (https://w3id.org/sanaphor{'; ' * bool(contact)}{contact})"
