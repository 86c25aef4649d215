"""A viewer's socket with no network, whose bytes a real client decodes."""

import asyncio
import json

from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.protocol import OPEN
from websockets.uri import parse_uri


class Watcher:
    def __init__(self):
        self.client = ClientProtocol(parse_uri("ws://localhost"), state=OPEN)
        self.writes, self.got, self.reading, self.on_drain = [], [], True, None

    def offer(self, framed):
        if self.reading:
            self.writes.append(framed)
            self.client.receive_data(framed)
            for frame in self.client.events_received():
                is_text = frame.opcode is Opcode.TEXT
                self.got.append(json.loads(bytes(frame.data)) if is_text else bytes(frame.data))
        return self.reading

    async def until(self, count):
        async with asyncio.timeout(60):
            while len(self.got) < count:
                await asyncio.sleep(0.001)
