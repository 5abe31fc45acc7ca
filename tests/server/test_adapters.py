"""Which address the QR code shows, on computers that are only described."""

import socket
from ipaddress import IPv4Interface
from types import SimpleNamespace

import psutil
import pytest

from boardkit.server.address import EVERY_NETWORK, ways_to_reach


def adapter(name, address, hardware="a4-83-e7-00-00-01", flags="", is_up=True):
    ip = IPv4Interface(address)
    entries = [
        SimpleNamespace(family=psutil.AF_LINK, address=hardware),
        SimpleNamespace(
            family=socket.AF_INET, address=str(ip.ip), netmask=str(ip.netmask), ptp=None
        ),
    ]
    return name, entries, SimpleNamespace(isup=is_up, flags=flags)


@pytest.fixture
def ways_with(monkeypatch):
    def ways_with(*adapters):
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: {it[0]: it[1] for it in adapters})
        monkeypatch.setattr(psutil, "net_if_stats", lambda: {it[0]: it[2] for it in adapters})
        monkeypatch.setattr(socket, "socket", None)  # Nothing may be sent.
        return ways_to_reach(EVERY_NETWORK)

    return ways_with


@pytest.mark.parametrize(
    "other",
    [
        adapter("ipsec0", "10.8.0.2/24"),
        adapter("ppp0", "10.8.0.2/24"),
        adapter("wg0", "10.8.0.2/24"),
        adapter("ztabcdef12", "10.147.17.5/24"),
        adapter("office", "10.8.0.2/24", flags="up,pointopoint,running"),
        adapter("School", "10.8.0.2/32"),
        adapter("OpenVPN Data Channel Offload", "10.8.0.2/24"),
        adapter("Ethernet 2", "10.8.0.2/20", hardware="00-05-9A-3C-7A-00"),
        adapter("Ethernet 2", "10.8.0.2/24", hardware="0A-00-27-00-00-0C"),
        adapter("Ethernet 2", "192.168.56.1/24"),
        adapter("Ethernet 2", "172.24.16.1/20"),
        adapter("Ethernet 2", "100.64.0.7/16"),
        adapter("vEthernet (WSL (Hyper-V firewall))", "172.24.16.1/20"),
        adapter("bridge100", "10.0.2.1/24"),
        adapter("vboxnet0", "10.0.2.1/24"),
        adapter("lxdbr0", "10.0.3.1/24"),
        adapter("Wi-Fi", "169.254.3.4/16"),
    ],
    ids=lambda other: f"{other[0]} {other[1][1].address}",
)
@pytest.mark.parametrize("real", ["192.168.200.9", "203.0.114.9"])
def test_the_real_network_comes_first_and_the_other_is_still_offered(other, real, ways_with):
    assert ways_with(other, adapter("Ethernet", f"{real}/24")) == [real, other[1][1].address]


@pytest.mark.parametrize(
    ("best", "other"),
    [
        (adapter("en0", "100.70.1.9/16"), adapter("utun4", "10.8.0.2/32")),
        (adapter("WLAN", "192.168.1.9/24"), adapter("Ethernet 3", "10.8.0.2/24")),
        (
            adapter("vEthernet (External)", "192.168.1.9/24"),
            adapter("vEthernet (WSL)", "172.24.16.1/20"),
        ),
        (adapter("Local Area Connection* 2", "192.168.137.1/24"), adapter("Wi-Fi", "10.1.2.3/16")),
        (adapter("bridge100", "192.168.2.1/24"), adapter("en5", "10.1.2.3/16")),
    ],
)
def test_the_better_of_two(best, other, ways_with):
    assert ways_with(other, best)[0] == best[1][1].address


def test_with_no_network_there_is_only_this_computer(ways_with):
    unplugged = adapter("eth0", "10.0.0.2/24", is_up=False)
    assert ways_with(adapter("lo", "127.0.0.1/8"), unplugged) == ["127.0.0.1"]
