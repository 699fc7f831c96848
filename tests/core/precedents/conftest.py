import library_support
import pytest
from store_support import server, settings  # noqa: F401


@pytest.fixture
def stock(settings):  # noqa: F811
    """Fills the library, on SQLite and on PostgreSQL in turn."""
    return library_support.stock
