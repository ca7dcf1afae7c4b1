"""A joblib back end as a user might write one, with none of the optional features."""

import pickle

import joblib


class Pickling(joblib.ParallelBackendBase):
    """Runs each task at once, after the round trip that a remote worker's would make."""

    tasks = 0

    def effective_n_jobs(self, n_jobs):
        return 3

    def submit(self, func, callback=None):
        Pickling.tasks += 1
        result = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(func))()))
        callback(result)
        return result

    def retrieve_result(self, out, timeout=None):
        return out


joblib.register_parallel_backend("pickling", Pickling)
