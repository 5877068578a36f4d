"""A pool of workers that retries failed jobs."""

import time

MAX_RETRIES = 3
POOL_SIZE = 8


def backoff(attempt):
    """Return how many seconds to wait before an attempt."""
    return min(2**attempt, 30)


def run_job(job):
    for attempt in range(MAX_RETRIES):
        try:
            return job()
        except OSError:
            time.sleep(backoff(attempt))
    raise RuntimeError("job failed after all retries")
