"""Where campaigns are kept between visits."""

from blastmap.workspace.store.database import Store, open_store
from blastmap.workspace.store.header import Header

__all__ = ["Header", "Store", "open_store"]
