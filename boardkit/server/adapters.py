"""Guessing which network adapter the pupils share, from the system's own list. Nothing is sent."""

import re
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Interface, IPv4Network

import psutil

# Each begins with what macOS and Linux call them. Windows' names are words, in any position.
TUNNEL_NAME = re.compile(
    r"^(u?tun|tap|ppp|ipsec|wg|zt|feth|gpd|cscotun|ham\d)"
    r"|vpn|tunnel|wireguard|wintun|tailscale|zerotier|hamachi|nordlynx|mullvad|proton|warp"
    r"|anyconnect|forti|pangp|zscaler"
)
VIRTUAL_NAME = re.compile(
    r"^(bridge\d|vnic|vmenet|vmnet|vboxnet|docker|br-|veth|virbr|lx[cd]br|podman|cni|awdl|llw)"
    r"|vmware|virtualbox|hyper-v|wsl|loopback|bluetooth"
)
WIFI_NAME = re.compile(r"^(en0$|wl)|wi-?fi|wireless")
# Windows calls many of these just "Ethernet 2", but a hardware address begins with its maker.
TUNNEL_MAKERS = ("00:05:9a", "00:09:0f", "02:50:41", "00:ff")  # Cisco, Fortinet, Palo Alto, TAP
# VirtualBox, VMware, Hyper-V, Parallels
VIRTUAL_MAKERS = ("0a:00:27", "00:50:56:c0", "00:15:5d", "00:1c:42")
# A real network may use these too, so they count for less than a name does.
DOUBTFUL_NETWORKS = [
    IPv4Network("100.64.0.0/10"),  # carrier-grade NAT, which Tailscale and Zscaler borrow
    IPv4Network("198.18.0.0/15"),  # proxies that pose as a network
    IPv4Network("192.168.56.0/24"),  # VirtualBox
    IPv4Network("192.168.64.0/24"),  # macOS's virtual machines
    IPv4Network("192.168.122.0/24"),  # libvirt
    IPv4Network("10.211.55.0/24"),  # Parallels
    IPv4Network("10.37.129.0/24"),
]
HYPER_V_AND_DOCKER = IPv4Network("172.16.0.0/12")  # WSL too. Each takes a part of it at random.
# The address on a hotspot that this computer runs, and that adapter's name: Windows, macOS, Linux.
HOTSPOTS = {"192.168.137.1": r"\*", "192.168.2.1": r"^bridge", "10.42.0.1": r"^wl"}


@dataclass(frozen=True)
class Adapter:
    name: str  # in lower case
    address: IPv4Interface
    hardware: str
    is_point_to_point: bool

    @property
    def is_tunnel(self) -> bool:
        has_no_room = self.address.network.prefixlen >= 30  # for more than the two ends
        is_known = bool(TUNNEL_NAME.search(self.name)) or self.hardware.startswith(TUNNEL_MAKERS)
        return self.is_point_to_point or has_no_room or is_known

    @property
    def is_virtual(self) -> bool:
        return bool(VIRTUAL_NAME.search(self.name)) or self.hardware.startswith(VIRTUAL_MAKERS)

    @property
    def is_hotspot(self) -> bool:
        pattern = HOTSPOTS.get(str(self.address.ip))
        return bool(pattern and re.search(pattern, self.name))

    @property
    def has_doubtful_address(self) -> bool:
        ip = self.address.ip
        is_its_own_router = ip == self.address.network.network_address + 1
        if is_its_own_router and ip in HYPER_V_AND_DOCKER:
            return True
        return any(ip in network for network in DOUBTFUL_NETWORKS)


def likeliest_addresses() -> list[str]:
    """This computer's addresses on its networks, beginning with the best guess."""
    ranked = sorted(_adapters(), key=_doubts)
    return list(dict.fromkeys(str(adapter.address.ip) for adapter in ranked))


def _doubts(adapter: Adapter) -> tuple[bool | IPv4Address, ...]:
    """What counts against it, the weightiest first."""
    return (
        not adapter.is_hotspot,
        adapter.is_tunnel,
        adapter.address.is_link_local,  # no router gave it an address
        adapter.is_virtual,
        adapter.has_doubtful_address,
        not WIFI_NAME.search(adapter.name),  # tablets have no cable
        not adapter.address.is_private,
        adapter.address.ip,
    )


def _adapters() -> list[Adapter]:
    found, states = [], psutil.net_if_stats()
    for name, entries in psutil.net_if_addrs().items():
        if name not in states or not states[name].isup:
            continue
        hardware = next((it.address for it in entries if it.family == psutil.AF_LINK), "")
        hardware = hardware.lower().replace("-", ":")
        for entry in (it for it in entries if it.family == socket.AF_INET):
            address = IPv4Interface((entry.address, _prefix_length(entry.netmask)))
            is_point_to_point = bool(entry.ptp) or "pointopoint" in states[name].flags
            found.append(Adapter(name.lower(), address, hardware, is_point_to_point))
    return [adapter for adapter in found if not adapter.address.ip.is_loopback]


def _prefix_length(netmask: str | None) -> int:
    return int(IPv4Address(netmask or "255.255.255.0")).bit_count()
