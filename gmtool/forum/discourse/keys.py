"""Getting a user API key. The member allows it in their own browser, so gmtool never sees their password."""

import base64
import json
import re
import secrets
from urllib.parse import urlencode

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa

from gmtool.errors import Refusal
from gmtool.messages import Audience, Message

KEY_BITS = 2048
PUBLIC_EXPONENT = 65537
# Of the code that Discourse shows, without its line breaks.
CODE_CHARS = len(base64.b64encode(bytes(KEY_BITS // 8)))
A_KEY = re.compile(r"[\w-]{8,200}", re.ASCII)


class NotTheCode(Refusal):
    def message(self, to: Audience) -> Message:
        again = to.either(terminal=f"Run {to.gmtool} connect again, open its link", console="Open the link again")
        cause = "That is not the code that the forum gave for this link."
        return Message(cause, f"{again}, press Authorize, and copy all of the code.")


class KeyRequest:
    """Only this object can read the code that its link leads to."""

    def __init__(self, base: str) -> None:
        self.base = base
        self._private = rsa.generate_private_key(PUBLIC_EXPONENT, KEY_BITS)
        self._nonce = secrets.token_hex(16)
        public = self._private.public_key().public_bytes(
            serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
        )
        asked = {
            "application_name": "gmtool",
            "client_id": secrets.token_hex(16),
            "nonce": self._nonce,
            "scopes": "read,write",
            "public_key": public.decode(),
        }
        self.link = f"{base}user-api-key/new?{urlencode(asked)}"

    def key_in(self, code: str) -> str:
        try:
            given = json.loads(self._private.decrypt(base64.b64decode("".join(code.split())), padding.PKCS1v15()))
        except ValueError:
            raise NotTheCode() from None
        if not (
            isinstance(given, dict) and given.get("nonce") == self._nonce and A_KEY.fullmatch(str(given.get("key")))
        ):
            raise NotTheCode()
        return str(given["key"])
