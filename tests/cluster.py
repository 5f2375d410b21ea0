"""A real Dask scheduler with two worker processes. Test files import the `cluster` fixture from here."""

import os
import signal
import threading
import time
from contextlib import contextmanager

import pytest
from distributed import Client, LocalCluster


@pytest.fixture(scope="module")
def cluster():
    """Pass on `cluster.scheduler_address`. A worker that dies is replaced."""
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        yield cluster


@contextmanager
def one_worker_killed(cluster):
    """Kills a worker while it has a block to score, and fails if there never was one."""
    with Client(cluster, set_as_default=False) as client:
        client.wait_for_workers(2)
        processes, killed, over = client.run(os.getpid), [], threading.Event()

        def watch():
            while not (killed or over.is_set()):
                for address, tasks in client.processing().items():
                    if not killed and any(task.startswith("_on_worker") for task in tasks):
                        os.kill(processes[address], signal.SIGKILL)
                        killed.append(address)
                time.sleep(0.002)

        watcher = threading.Thread(target=watch)
        watcher.start()
        try:
            yield
        finally:
            over.set()
            watcher.join()
    assert killed, "no worker was ever seen at work"
