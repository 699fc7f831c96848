"""Names for texts that stay the same on every machine and in every version."""

import hashlib


def digest(data: bytes | str) -> str:
    return hashlib.sha256(
        data.encode("utf-8", "surrogatepass") if isinstance(data, str) else data
    ).hexdigest()


def text_key(text: str) -> str:
    """The same for one text however it was wrapped, indented or saved."""
    return digest("".join(text.replace("\ufeff", "").split()))
