"""A Redis with a self-signed certificate, as some platforms provide."""

import json
import subprocess

import pytest

from tests.support.servers import Process, arcade_server, free_port, wait_until
from tests.support.services import program
from tests.support.sockets import request

pytestmark = pytest.mark.xdist_group("worker")


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("redis"), free_port()
    command = [program("openssl", "openssl"), "req", "-x509", "-nodes", "-newkey", "ec"]
    command += ["-pkeyopt", "ec_paramgen_curve:prime256v1", "-subj", "/CN=redis"]
    command += ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "key.pem", "-out", "ca.pem"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    command = [program("redis-server", "redis-server"), "--bind", "127.0.0.1", "--port", "0"]
    command += ["--tls-port", str(port), "--tls-cert-file", "ca.pem", "--tls-key-file", "key.pem"]
    command += ["--tls-auth-clients", "no", "--requirepass", "hunter2", "--save", ""]
    with Process(command, port, cwd=folder) as server:
        server.url = f"rediss://:hunter2@127.0.0.1:{port}"
        yield server


def health_of(worker):
    return json.loads(request(worker, "/health/").text)["redis"]


def test_the_start_and_the_log_name_the_cause_and_the_remedy(redis):
    with arcade_server(REDIS_URL=redis.url) as worker:
        (line,) = [each for each in worker.output().splitlines() if "Redis" in each]
        assert "self-signed certificate" in line
        assert "?ssl_ca_certs=/path/to/ca.pem" in line
        assert health_of(worker) == "down"
        wait_until(lambda: "Cannot listen to other workers" in worker.output())
        warnings = [each for each in worker.output().splitlines() if "ConnectionError" in each]
        assert [each for each in warnings if "self-signed certificate" not in each] == []
        assert "hunter2" not in worker.output()
        assert "Traceback" not in worker.output()


@pytest.mark.parametrize("query", ["?ssl_ca_certs={}/ca.pem", "?ssl_cert_reqs=none"])
def test_the_manuals_ways_to_trust_it_work(redis, query):
    with arcade_server(REDIS_URL=redis.url + query.format(redis.cwd)) as worker:
        assert health_of(worker) == "ok"
        assert "WARNING" not in worker.own_output()
