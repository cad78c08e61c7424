"""PORT MANNER: a Nostr relay with strfry's rules on dates and storage, and noteguard's on rate.

MANNER is `working`, `mute`, `closed`, or the reason to give for refusing every event.
It prints a line for each connection and each event.
"""

import asyncio
import json
import socket
import sys
import time

from nostr_sdk import Event
from websockets.asyncio.server import broadcast, serve

OLDEST_SECONDS, NEWEST_SECONDS, KEPT_SECONDS = 60, 900, 300
EVENTS_PER_MINUTE = 8

port, manner = int(sys.argv[1]), sys.argv[2]
stored, subscriptions, buckets = [], {}, {}


def allows(address):
    """An address's first event is free. A refusal costs a token too, and part of a token is lost."""
    now = time.monotonic()
    if address not in buckets:
        buckets[address] = EVENTS_PER_MINUTE, now
        return True
    tokens, last = buckets[address]
    earned = min(int(now - last), 60) * EVENTS_PER_MINUTE // 60
    tokens = max(0, min(tokens + earned - 1, EVENTS_PER_MINUTE - 1))
    buckets[address] = tokens, now if tokens else last
    return tokens > 0


def objection(event, address):
    if not Event.from_json(json.dumps(event)).verify():
        return "invalid: bad signature"
    if event["created_at"] < time.time() - OLDEST_SECONDS:
        return "invalid: ephemeral event expired"
    if event["created_at"] > time.time() + NEWEST_SECONDS:
        return "invalid: created_at too late"
    if manner not in ("working", "closed"):
        return manner
    return "" if allows(address) else "rate-limited: you note too much"


def matches(wanted, event):
    topics = {tag[1] for tag in event["tags"] if tag[0] == "t"}
    return event["kind"] in wanted.get("kinds", []) and bool(topics.intersection(wanted.get("#t", [])))


def say(client, *message):
    broadcast([client], json.dumps(message))


def publish(client, address, event):
    reason = objection(event, address)
    print("refused" if reason else "taken", address, reason, flush=True)
    say(client, "OK", event["id"], not reason, reason)
    if not reason:
        stored.insert(0, event)
        for (subscriber, name), wanted in subscriptions.items():
            if matches(wanted, event):
                say(subscriber, "EVENT", name, event)


def subscribe(client, name, wanted):
    if manner == "closed":
        return say(client, "CLOSED", name, "auth-required: members only")
    subscriptions[client, name] = wanted
    kept = [it for it in stored if matches(wanted, it) and it["created_at"] > time.time() - KEPT_SECONDS]
    for event in kept[:wanted.get("limit")]:
        say(client, "EVENT", name, event)
    say(client, "EOSE", name)


async def converse(client):
    address = client.remote_address[0].removeprefix("::ffff:")
    print("connected", address, flush=True)
    async for text in client:
        match json.loads(text) if manner != "mute" else None:
            case ["EVENT", event]:
                publish(client, address, event)
            case ["REQ", name, wanted]:
                subscribe(client, name, wanted)


async def main():
    listener = socket.create_server(("::", port), family=socket.AF_INET6, dualstack_ipv6=True)
    async with serve(converse, sock=listener) as server:
        await server.serve_forever()


asyncio.run(main())
