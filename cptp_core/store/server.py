"""An office's PostgreSQL server: its address, and the password, which is kept apart from it."""

from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from cptp_core.store.errors import StoreError

_KEYRING_SERVICE = "cptp-reviewer"
# Without these, a pulled cable hangs a call for a quarter of an hour.
_PATIENCE = {"connect_timeout": 5, "keepalives_idle": 5, "keepalives_interval": 2, "tcp_user_timeout": 15_000}


def split_password(typed: str) -> tuple[str, str | None]:
    """The address as settings and messages may hold it, and the password that was typed into it."""
    try:
        url = make_url(typed.strip())
    except (ArgumentError, ValueError):
        raise StoreError("store.bad-url") from None
    # An unescaped @ in a password would leave the rest of it in the host or the database's name.
    stray_at = "@" in f"{url.host}{url.database}"
    if url.get_backend_name() not in ("postgresql", "postgres") or not url.database or stray_at:
        raise StoreError("store.bad-url")
    options = dict(url.query)
    password = url.password or "".join(options.pop("password", ""))
    if any("password" in name.lower() for name in options):
        raise StoreError("store.password-in-settings")
    address = URL.create("postgresql", url.username, None, url.host, url.port, url.database, options)
    return address.render_as_string(), password or None


def remember_password(address: str, password: str) -> None:
    import keyring

    try:
        keyring.set_password(_KEYRING_SERVICE, address, password)
    except keyring.errors.KeyringError:
        raise StoreError("store.no-keyring") from None


def _remembered_password(address: str) -> str | None:
    import keyring

    try:
        return keyring.get_password(_KEYRING_SERVICE, address)
    except keyring.errors.KeyringError:
        return None  # libpq then reads its own password file


def server_engine(address: str, password: str | None = None) -> Engine:
    url = make_url(address).set(drivername="postgresql+psycopg")
    engine = create_engine(url, hide_parameters=True, pool_pre_ping=True, max_overflow=-1)

    @event.listens_for(engine, "do_connect")
    def sign_in(dialect: Any, record: Any, arguments: Any, options: dict[str, Any]) -> None:
        options.update(_PATIENCE | options, client_encoding="utf8")
        if secret := password or _remembered_password(address):
            options["password"] = secret

    return engine
