"""What a worker pays to hear of a commit at a table that it does not serve. Linux only.

python -m tests.benchmarks.notices
"""

import os
import time
from pathlib import Path

from channels_redis.pubsub import RedisPubSubChannelLayer
from redis import Redis

from tests.support.scratch import set_up_scratch_site

SECONDS = 8


def cpu_seconds(worker):
    fields = Path(f"/proc/{worker.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def cost(worker, redis, channel, rate, tables):
    """The worker's CPU seconds while notices arrive, evenly spaced."""
    news = {"type": "news", "sender": "other", "tables": [(2**62 + n, 9) for n in range(tables)]}
    message = RedisPubSubChannelLayer().serialize(news)
    before, began = cpu_seconds(worker), time.monotonic()
    for number in range(rate * SECONDS):
        time.sleep(max(0, began + number / rate - time.monotonic()))
        redis.publish(channel, message)
    time.sleep(max(0, began + SECONDS + 1 - time.monotonic()))
    return cpu_seconds(worker) - before


def main():
    set_up_scratch_site()
    from board_arcade.storage.notices import GROUP
    from tests.support.servers import arcade_server, wait_until
    from tests.support.services import redis_server
    from tests.support.sockets import Tab, pass_for
    from tests.support.staging import Guest, stage

    channel = f"asgi__group__{GROUP}"
    with redis_server() as server, arcade_server(REDIS_URL=server.url) as worker:
        # A worker starts to listen with its first socket.
        code = stage("ludo", [Guest()]).header.code
        tab = Tab(worker, code)
        tab.send(**{"pass": pass_for(worker, code, None)})
        redis = Redis.from_url(server.url)
        wait_until(lambda: redis.pubsub_numsub(channel)[0][1])
        idle = cost(worker, redis, channel, 0, 0)
        for rate, tables in ((1000, 1), (1000, 10), (1000, 50)):
            each = (cost(worker, redis, channel, rate, tables) - idle) / (rate * SECONDS)
            print(f"{rate} notices a second, of {tables} tables: {each * 1e6:.0f} µs each")
        tab.close()


if __name__ == "__main__":
    main()
