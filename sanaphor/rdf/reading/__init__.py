"""From NIF to Documents. `reader` is the way in."""
