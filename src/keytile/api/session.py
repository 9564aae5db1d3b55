"""The device that calls go to, the cycles that they take, and the slots that objects hold."""

import functools
import weakref
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import Concatenate, ParamSpec, Self, TypeVar

from keytile.device.device import Device
from keytile.errors import InputError

_chosen: ContextVar[Device | None] = ContextVar("device", default=None)
_last: ContextVar[int] = ContextVar("cycles", default=0)
_closed: weakref.WeakSet[Device] = weakref.WeakSet()

_Held = AbstractContextManager[object, None]
_dropped: weakref.WeakKeyDictionary[Device, list[_Held]] = weakref.WeakKeyDictionary()


@functools.cache
def _default() -> Device:
    return Device()


@contextmanager
def use(device: Device) -> Iterator[Device]:
    """Makes the objects of a `with` block on this device, and closes it at the end.

    Outside any such block they are on one simulated SoC, which starts at its first use.
    """
    token = _chosen.set(device)
    try:
        with device:
            yield device
    finally:
        _chosen.reset(token)
        _closed.add(device)
        _dropped.pop(device, None)


def last_cycles() -> int:
    """The clock cycles that this thread's last call spent in the device's drivers."""
    return _last.get()


@contextmanager
def call(device: Device | None = None) -> Iterator[Device]:
    """Surrounds one call of the API, on the current device unless one is given."""
    device = device or _chosen.get() or _default()
    if device in _closed:
        raise InputError("the device has been closed")
    dropped = _dropped.setdefault(device, [])
    while dropped:
        dropped.pop().__exit__(None, None, None)
    before = device.cycles
    try:
        yield device
    finally:
        _last.set(device.cycles - before)


_Kept = TypeVar("_Kept", bound=_Held)


class OnDevice:
    """Something that may hold a slot or a stream, until `close` or until it is garbage."""

    def __init__(self, device: Device) -> None:
        self.device = device
        self._finalizers: list[Callable[[], object]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Erases its key, and drops its unfinished message."""
        for finalizer in self._finalizers:
            finalizer()
        if self.device not in _closed:
            cycles = last_cycles()
            with call(self.device):
                pass
            _last.set(cycles)

    def _hold(self, held: _Kept) -> _Kept:
        # The collector may run in the middle of a call, so the next call does the freeing.
        dropped = _dropped.setdefault(self.device, [])
        self._finalizers.append(weakref.finalize(self, dropped.append, held))
        return held


_Self = TypeVar("_Self", bound=OnDevice)
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def counted(
    method: Callable[Concatenate[_Self, _Arguments], _Result],
) -> Callable[Concatenate[_Self, _Arguments], _Result]:
    """Makes a method one call, on its object's device."""

    @functools.wraps(method)
    def wrapper(self: _Self, /, *values: _Arguments.args, **named: _Arguments.kwargs) -> _Result:
        with call(self.device):
            return method(self, *values, **named)

    return wrapper
