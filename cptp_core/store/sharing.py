"""Moving this machine onto an office's server, and off it again."""

from dataclasses import replace

from cptp_core.settings import Settings
from cptp_core.store.database import Store, open_store
from cptp_core.store.server import remember_password, server_engine, split_password


def connect(settings: Settings, typed: str, password: str = "") -> Settings:
    """Settings that name the server, once it has answered. An empty database gets its tables."""
    address, typed_password = split_password(typed)
    if secret := password or typed_password:
        trial = Store(server_engine(address, secret), address, None)
        try:
            with trial.transaction(writing=False):
                remember_password(address, secret)
        finally:
            trial.close()
    connected = replace(settings, database=address)
    with open_store(connected).read():
        return connected
