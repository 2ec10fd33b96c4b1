"""The accessibility bus. Calls go out in batches, because a round trip costs far more than a call."""

import asyncio
import concurrent.futures
import itertools
import threading
import time
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, NamedTuple, TypeVar

from dbus_fast import DBusFastError, Message, MessageType, Variant
from dbus_fast.aio import MessageBus

from assistant.core.errors import NotResponding
from assistant.core.waiting import Halt

Ref = tuple[str, str]
"""An application's bus name, and an object's path in it."""
REGISTRY: Ref = ("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")
DAEMON: Ref = ("org.freedesktop.DBus", "/org/freedesktop/DBus")
_PROPERTIES = "org.freedesktop.DBus.Properties"
_EVENTS = ("children-changed", "state-changed", "property-change", "text-changed", "selection-changed")
_PATIENCE = 1.5
_IN_FLIGHT = 96  # dbus-fast drops the connection if the socket's buffer ever fills.
_T = TypeVar("_T")


class Call(NamedTuple):
    ref: Ref
    interface: str
    member: str
    signature: str = ""
    body: Sequence[object] = ()


def method(ref: Ref, name: str, signature: str = "", *body: object) -> Call:
    """`name` is such as "Accessible.GetState"."""
    interface, _, member = name.rpartition(".")
    return Call(ref, f"org.a11y.atspi.{interface}", member, signature, body)


def attribute(ref: Ref, name: str) -> Call:
    interface, _, member = name.rpartition(".")
    return Call(ref, _PROPERTIES, "Get", "ss", (f"org.a11y.atspi.{interface}", member))


class Bus:
    def __init__(self, halt: Halt, on_event: Callable[[Ref], None]) -> None:
        self.halt = halt
        self._on_event = on_event
        self._take_reply: Callable[[Message], None] = lambda reply: None
        self._last_reply = 0.0
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        try:
            self._bus = self._await(self._connect())
        except (DBusFastError, OSError, NotResponding) as fault:
            self._stop()
            raise NotResponding from fault
        registry = (REGISTRY[0], "/org/a11y/atspi/registry")
        self.ask_all(
            [Call(DAEMON, DAEMON[0], "AddMatch", "s", ["type='signal',interface='org.a11y.atspi.Event.Object'"])]
            + [method(registry, "Registry.RegisterEvent", "s", f"object:{name}") for name in _EVENTS]
        )

    @property
    def connected(self) -> bool:
        return self._bus.connected

    def ask(self, call: Call) -> Any:
        return self.ask_all([call])[0]

    def ask_all(self, calls: Sequence[Call]) -> list[Any]:
        """One answer for each call: None where the object is gone or lacks that interface."""
        if not calls:
            return []
        answers: concurrent.futures.Future[list[Any]] = concurrent.futures.Future()
        self._loop.call_soon_threadsafe(self._send, calls, answers)
        return self._result(answers)

    def assign(self, ref: Ref, name: str, value: float) -> None:
        get = attribute(ref, name)
        self.ask(get._replace(member="Set", signature="ssv", body=(*get.body, Variant("d", value))))

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._bus.disconnect)
        self._stop()

    def _stop(self) -> None:
        self._loop.call_soon_threadsafe(self._loop.call_later, 0.001, self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _connect(self) -> MessageBus:
        session = await MessageBus().connect()
        try:
            launcher = "org.a11y.Bus", "/org/a11y/bus"
            # Qt and Chromium publish a tree only while this is on.
            enabled = ["org.a11y.Status", "IsEnabled", Variant("b", True)]
            await session.call(Message(*launcher, _PROPERTIES, "Set", signature="ssv", body=enabled))
            reply = await session.call(Message(*launcher, "org.a11y.Bus", "GetAddress"))
        finally:
            session.disconnect()
        if reply.message_type is MessageType.ERROR:
            raise NotResponding
        bus = await MessageBus(reply.body[0]).connect()
        bus.add_message_handler(self._receive)
        return bus

    def _send(self, calls: Sequence[Call], done: concurrent.futures.Future[list[Any]]) -> None:
        answers: list[Any] = [None] * len(calls)
        unsent = enumerate(calls)
        places: dict[int, int] = {}

        def send(count: int) -> None:
            for place, (ref, interface, member, signature, body) in itertools.islice(unsent, count):
                call = Message(*ref, interface, member, signature=signature, body=list(body), validate=False)
                self._bus.send(call)
                places[call.serial] = place

        def take(reply: Message) -> None:
            if (place := places.pop(reply.reply_serial, None)) is None:
                return
            self._last_reply = time.monotonic()
            if reply.message_type is MessageType.METHOD_RETURN and reply.body:
                answer = reply.body[0] if len(reply.body) == 1 else reply.body
                answers[place] = answer.value if isinstance(answer, Variant) else answer
            send(1)
            if not places:
                done.set_result(answers)

        self._take_reply = take
        send(_IN_FLIGHT)

    def _receive(self, message: Message) -> bool:
        if message.message_type is MessageType.SIGNAL:
            self._on_event((message.sender or "", message.path or ""))
        else:
            self._take_reply(message)
        return message.message_type is not MessageType.METHOD_CALL

    def _await(self, work: Coroutine[None, None, _T]) -> _T:
        return self._result(asyncio.run_coroutine_threadsafe(work, self._loop))

    def _result(self, future: concurrent.futures.Future[_T]) -> _T:
        self._last_reply = time.monotonic()
        while time.monotonic() - self._last_reply < _PATIENCE:
            try:
                return future.result(0.02)
            except TimeoutError:
                self.halt.check()
        raise NotResponding
