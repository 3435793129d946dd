"""Crazy Eights, event-sourced. `__init__.pyi` lists the public names.

Each is loaded at its first use, so that only what needs a store waits for SQLAlchemy.
"""

import lazy_loader

__version__ = "4.0.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
