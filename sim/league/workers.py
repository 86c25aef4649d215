"""Where matches are played: on a Dask cluster of our own, on a given one, or in this process."""

from __future__ import annotations

import contextlib
import logging
import os
import re
import signal
from collections.abc import Callable, Collection
from concurrent import futures
from typing import Any, Self, TypeVar, cast

from ...motion import BunrakuError
from .matches import Job

Outcome = TypeVar("Outcome")

PATIENCE_S = 20
_LOCAL = {
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
    "distributed.worker.profile.enabled": False,  # It samples the stack a hundred times a second.
    "distributed.admin.tick.interval": "500ms",
    "distributed.admin.tick.limit": "1h",  # Compiling the engine holds a worker for a minute.
    "distributed.scheduler.worker-ttl": None,
    "distributed.scheduler.worker-saturation": 1.0,  # No job waits behind a busy worker.
}


class Workers:
    """They start with the first job, and again after `close`.

    Args:
        count: Local processes, by default one for each core. With 0, a thread of this process.
        scheduler: The address of a Dask scheduler, whose workers have this version of Bunraku.
    """

    def __init__(self, count: int | None = None, scheduler: str | None = None) -> None:
        if scheduler and not re.fullmatch(r"((tcp|tls)://)?[\w.\[\]:-]+:\d{1,5}", scheduler):
            raise BunrakuError(f"{scheduler}: this is no Dask scheduler. Give tcp://HOST:8786.")
        self._count = min(os.cpu_count() or 1, 16) if count is None else count
        self._address = scheduler
        self._stack = contextlib.ExitStack()
        self._executor: futures.Executor | None = None
        self._client: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def capacity(self) -> int:
        """How many jobs to have under way, so that no worker waits."""
        return 2 * self._count + 2

    def submit(self, work: Callable[[Job], Outcome], job: Job) -> futures.Future[Outcome]:
        self._executor = self._executor or self._start()
        self._check_scheduler()
        return self._executor.submit(work, job)

    def finished(
        self, running: Collection[futures.Future[Outcome]]
    ) -> dict[futures.Future[Outcome], Outcome]:
        """What ends within a second. Dask gives the job of a worker that dies to another."""
        done = futures.wait(running, 1, futures.FIRST_COMPLETED).done
        outcomes = {each: each.result() for each in done if not _failure(each)}
        if not outcomes:
            self._check_scheduler()
            for error in map(_failure, done):
                if isinstance(error, futures.CancelledError):
                    raise self._lost()
                raise BunrakuError(
                    f"A worker could not play its match ({type(error).__name__}: {error}). The "
                    "results so far are stored. Check the workers, and play again."
                ) from error
        return outcomes

    def close(self) -> None:
        self._executor = self._client = None
        self._stack.close()

    def _start(self) -> futures.Executor:
        if self._count == 0 and not self._address:
            thread = futures.ThreadPoolExecutor(1, "league")
            self._stack.callback(thread.shutdown, cancel_futures=True)
            return thread
        import dask.config
        from distributed import Client, LocalCluster

        # Its account of a lost connection is a page of tracebacks, and ours is one line.
        log = logging.getLogger("distributed")
        self._stack.callback(log.setLevel, log.level)
        log.setLevel(logging.CRITICAL)
        cluster = self._address
        if not cluster:
            self._stack.enter_context(dask.config.set(_LOCAL))
            cluster = LocalCluster(
                n_workers=self._count,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address="127.0.0.1:0",  # Dask always opens this port. It has no routes.
                scheduler_kwargs={"dashboard": False},
                silence_logs=logging.CRITICAL,
                memory_limit=0,
                preload=[__name__],
            )
            self._stack.enter_context(cluster)
        try:
            client = Client(cluster, timeout=PATIENCE_S, set_as_default=False)
            self._stack.callback(client.close)
            client.wait_for_workers(1, timeout=PATIENCE_S)
        except (OSError, ValueError):
            raise BunrakuError(
                f"{self._address}: no Dask scheduler with a worker answers there. Start one "
                "with `dask scheduler` and `dask worker`, or leave the scheduler out."
            ) from None
        self._client = client
        if self._address:
            self._count = sum(cast(Any, client.nthreads()).values())
        return client.get_executor(pure=False)

    def _check_scheduler(self) -> None:
        if self._client is not None and self._client.status != "running":
            raise self._lost()

    def _lost(self) -> BunrakuError:
        return BunrakuError(
            f"{self._address or 'Dask'}: the scheduler has gone. The results so far are stored. "
            "Start it, and play again for the rest."
        )


def dask_setup(worker: object) -> None:
    """Dask calls this in each local worker. Ctrl-C is for the process that started them."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _failure(future: futures.Future[Any]) -> BaseException | None:
    return futures.CancelledError() if future.cancelled() else future.exception()
