"""Sweeps: specifications × targets × seeds × islands, run locally or on a Ray cluster.

A job is an ordinary run of one specification in a worker process. The worker blocks until the
driver has stored each write, so losing a worker loses only its calls in flight.
"""
