"""wiretap.py PORT UPSTREAM FILE [tamper]: passes WebSockets on, and writes down all that they carry.

With `tamper`, it swaps the key in each handshake that a Tandem server relays.
wiretap.py lacks FILE SECRET... fails if the file holds one, as text, as hex or as the bytes that hex stands for.
"""

import asyncio
import os
import re
import sys

from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

PEER_ID_BYTES = 16
GREETING = b"\x03"


async def copy(source, sink, tap, tampers=False):
    try:
        async for message in source:
            tap.write(message.encode() if isinstance(message, str) else message)
            if tampers and message[PEER_ID_BYTES : PEER_ID_BYTES + 1] == GREETING:
                message = message[: PEER_ID_BYTES + 1] + os.urandom(32) + message[PEER_ID_BYTES + 33 :]
            await sink.send(message)
    except ConnectionClosed:
        pass
    await sink.close()


async def listen(port, upstream, file, manner=None):
    tap = open(file, "ab", buffering=0)

    async def handle(client):
        tap.write(client.request.serialize())
        protocols = [client.subprotocol] if client.subprotocol else None
        async with connect(upstream + client.request.path, subprotocols=protocols, proxy=None, compression=None) as server:
            await asyncio.gather(copy(client, server, tap, manner == "tamper"), copy(server, client, tap))

    def first(_, offered):
        return offered[0] if offered else None

    async with serve(handle, None, int(port), select_subprotocol=first, compression=None) as server:
        await server.serve_forever()


def lacks(file, *secrets):
    heard = open(file, "rb").read()
    for secret in secrets:
        forms = [secret.encode(), secret.encode().hex().encode()]
        forms += [bytes.fromhex(secret)] if re.fullmatch("([0-9a-f]{2}){16,}", secret) else []
        if any(form in heard for form in forms):
            sys.exit(f"{file} holds {secret!r}")


if sys.argv[1] == "lacks":
    lacks(*sys.argv[2:])
else:
    asyncio.run(listen(*sys.argv[1:]))
