#!/usr/bin/env python3
"""A small mjai bot that needs only the standard library.

On pipes:  riichi simulate -g 20 -0 "MjaiProcess(python3 examples/mjai-bot.py)"
Over TCP:  python3 examples/mjai-bot.py mjsonp://127.0.0.1:11600/default

It wins and declares riichi when the host says that it can, never calls, and
otherwise discards its most isolated tile.
"""

import json
import socket
import sys
from urllib.parse import ParseResult, urlparse


def closeness(tile: str, other: str) -> int:
    """Tiles are 1m to 9m, 1p to 9p, 1s to 9s, red fives such as 5mr, and E S W N P F C."""
    if tile[:2] == other[:2]:
        return 4
    if len(tile) == 1 or tile[1:2] != other[1:2]:
        return 0
    return {1: 3, 2: 1}.get(abs(int(tile[0]) - int(other[0])), 0)


class Bot:
    def __init__(self) -> None:
        self.seat = None
        self.hand = []
        self.in_riichi = False

    def react(self, event: dict) -> dict:
        """Updates the hand from one event, and returns the reply."""
        kind = event["type"]
        is_mine = event.get("actor") == self.seat
        if kind == "start_game":
            self.seat = event["id"]
        elif kind == "start_kyoku":
            self.hand = list(event["tehais"][self.seat])
            self.in_riichi = False
        elif is_mine and kind == "tsumo":
            self.hand.append(event["pai"])
        elif is_mine and kind == "dahai":
            self.hand.remove(event["pai"])
        elif is_mine and kind == "reach_accepted":
            self.in_riichi = True

        offers = {action["type"]: action for action in event.get("possible_actions", [])}
        for wanted in ("hora", "reach"):
            if wanted in offers:
                return offers[wanted]
        if is_mine and kind in ("tsumo", "reach"):
            return self.discard(event.get("cannot_dahai", []))
        return {"type": "none"}

    def discard(self, forbidden: list[str]) -> dict:
        drawn = self.hand[-1]
        allowed = [drawn] if self.in_riichi else [t for t in self.hand if t not in forbidden]
        tile = min(allowed, key=lambda t: sum(closeness(t, other) for other in self.hand))
        return {"type": "dahai", "actor": self.seat, "pai": tile, "tsumogiri": tile == drawn}


def play_on_pipes() -> None:
    """The mortal dialect: only an event with can_act is answered."""
    bot = Bot()
    for line in sys.stdin:
        event = json.loads(line)
        reply = bot.react(event)
        if event["can_act"]:
            print(json.dumps(reply), flush=True)


def play_over_tcp(url: ParseResult) -> None:
    """The original protocol: every message is answered."""
    bot = Bot()
    with socket.create_connection((url.hostname, url.port)) as connection:
        for line in connection.makefile(encoding="utf-8"):
            event = json.loads(line)
            if event["type"] == "error":
                sys.exit(event["message"])
            if event["type"] == "end_game":
                return
            if event["type"] == "hello":
                reply = {"type": "join", "name": "Python", "room": url.path[1:] or "default"}
            else:
                reply = bot.react(event)
            connection.sendall(json.dumps(reply).encode() + b"\n")


if __name__ == "__main__":
    if len(sys.argv) > 1 and "://" in sys.argv[1]:
        play_over_tcp(urlparse(sys.argv[1]))
    else:
        play_on_pipes()
