"""The files in deploy/, run by the real programs on loopback with a certificate of our own.

The public names are only ever text in a header and a handshake.
"""

import contextlib
import os
import socket
import ssl
import subprocess
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from fan_out import Service, mosquitto, next_text, program, service, soon
from running import free_port
from small_show import frames_until, link, puppet_file, push
from websockets.exceptions import InvalidStatus

from bunraku.server.access.certificate import keep_certificate

pytestmark = pytest.mark.slow
DEPLOY = Path(__file__).parents[3] / "deploy"
WATCH, STAGE, SECOND_LOOPBACK = "watch.example.org", "stage.example.org", "127.0.0.2"


def adapted(name, changes):
    text = (DEPLOY / name).read_text()
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The broker of deploy/, with TLS, and a server and a relay that log in to it."""
    folder, port = tmp_path_factory.mktemp("site"), free_port()
    with socket.socket() as probe:
        try:
            probe.bind((SECOND_LOOPBACK, 0))
        except OSError:
            pytest.skip(f"this machine has no address {SECOND_LOOPBACK}")
    pem, trusted = folder / "site.pem", folder / "authority.pem"
    authority = keep_certificate(pem, [WATCH, STAGE, "127.0.0.1"], datetime.now(UTC))
    trusted.write_text(ssl.DER_cert_to_PEM_cert(authority))
    (folder / "users").write_text("server:one\nrelay:two\n")
    subprocess.run([program("mosquitto_passwd"), "-U", folder / "users"], check=True)
    (folder / "acl").write_text((DEPLOY / "mosquitto.acl").read_text())
    secure = f"certfile {pem}\nkeyfile {pem}"
    settings = adapted("mosquitto.conf", {"listener 1883": secure, "/mosquitto/data": folder})
    env = os.environ | {"BUNRAKU_HOME": str(folder), "SSL_CERT_FILE": str(trusted)}
    with contextlib.ExitStack() as stack:
        broker = stack.enter_context(mosquitto(folder, settings))
        address = f"127.0.0.1:{broker.port}"
        show = ("--source", "push:me", "--puppet", puppet_file(), "--host", SECOND_LOOPBACK)
        flags = (f"--broker=mqtts://server:one@{address}", f"--public=https://{STAGE}:{port}")
        server = stack.enter_context(service("serve", *show, *flags, "--no-browser", env=env))
        flags = (f"--broker=mqtts://relay:two@{address}", f"--public=https://{WATCH}:{port}")
        relay = stack.enter_context(service("relay", *flags, env=env))
        soon(lambda: relay.health() == "ok" and server.health())
        tls = ssl.create_default_context(cafile=trusted)
        yield SimpleNamespace(
            folder=folder,
            port=port,
            pem=pem,
            tls=tls,
            env=env,
            broker=address,
            server=server,
            relay=relay,
        )


def nginx(site):
    folder, kinds = site.folder, ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    changes = {
        "listen 443": f"listen 127.0.0.1:{site.port}",
        "/etc/ssl/bunraku/fullchain.pem": site.pem,
        "/etc/ssl/bunraku/privkey.pem": site.pem,
        ":8765": f":{site.server.port}",
        ":8771": f":{site.relay.port}",
        ":8772": f":{site.relay.port}",
        "\nhttp {": "\nhttp {" + "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds),
    }
    (file := folder / "nginx.conf").write_text(adapted("nginx.conf", changes))
    alone = f"daemon off; master_process off; pid {folder}/pid;"
    return Service([program("nginx"), "-e", "stderr", "-c", file, "-g", alone], site.port)


def caddy(site):
    offline = "admin off\nauto_https off\nocsp_stapling off\ndefault_bind 127.0.0.1"
    (file := site.folder / "Caddyfile").write_text(f"{{\n{offline}\n}}\n{adapted('Caddyfile', {})}")
    env = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(site.folder)) | {
        "WATCH_URL": f"https://{WATCH}:{site.port}",
        "STAGE_URL": f"https://{STAGE}:{site.port}",
        "TLS": f"{site.pem} {site.pem}",
        "RELAY_NAME": "127.0.0.1",
        "RELAY_PORT": str(site.relay.port),
        "SERVER": f"{SECOND_LOOPBACK}:{site.server.port}",
    }
    return Service([program("caddy"), "run", "--config", file], site.port, env=env)


def get(site, name, path, **headers):
    with httpx.Client(verify=site.tls, trust_env=False, timeout=60) as client:
        return client.get(
            f"https://127.0.0.1:{site.port}{path}",
            headers={"Host": f"{name}:{site.port}"} | headers,
            extensions={"sni_hostname": name},
        )


def socket_to(site, name, path):
    plain, where = socket.create_connection(("127.0.0.1", site.port)), f"{name}:{site.port}"
    return link(f"wss://{where}{path}", sock=plain, ssl=site.tls, origin=f"https://{where}")


@pytest.mark.parametrize("proxy", [nginx, caddy])
def test_a_performer_and_a_viewer_meet_through_the_proxy(site, proxy):
    token = (site.folder / "access" / "token").read_text().strip()
    with proxy(site):
        assert get(site, STAGE, "/api/links").status_code == 401
        assert get(site, STAGE, "/api/links", Host="localhost").status_code != 200 or (
            not get(site, STAGE, "/api/links", Host="localhost").content  # Caddy has no such site.
        )
        with pytest.raises(InvalidStatus):
            socket_to(site, STAGE, "/ws/push/me").close()
        cookie = get(site, STAGE, f"/camera?token={token}").headers["set-cookie"].partition(";")[0]
        links = get(site, STAGE, "/api/links", Cookie=cookie).json()
        assert links["camera"]["url"].startswith(f"https://{STAGE}:{site.port}/camera?")

        assert get(site, WATCH, "/").headers["location"] == "/view"
        assert get(site, WATCH, f"/api/links?token={token}").status_code == 401
        assert get(site, WATCH, "/metrics").status_code == 401
        assert get(site, WATCH, "/view", Origin="https://elsewhere.example").status_code == 403
        with (
            socket_to(site, WATCH, "/ws/view") as viewer,
            socket_to(site, STAGE, f"/ws/push/me?token={token}") as pusher,
        ):
            path = f"/shapes/{next_text(viewer)['scene']['cast'][0]['shape']}.glb"
            assert frames_until(viewer, push(pusher))
        assert get(site, WATCH, path).content == site.server.get(path).content
        assert get(site, WATCH, "/stadium/player.glb").content.startswith(b"glTF")


def test_a_wrong_password_and_an_unknown_authority_are_named(site):
    url = f"mqtts://relay:mistaken@{site.broker}"
    with service("relay", "--broker", url, env=site.env) as relay:
        soon(lambda: "Check the user and the password" in relay.output())
        assert (relay.health(), "mistaken" in relay.output()) == ("no_broker", False)
    with service("relay", "--broker", url) as relay:
        soon(lambda: "SSL_CERT_FILE" in relay.output())
