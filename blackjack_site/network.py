"""This computer's addresses, found by listing its interfaces and never by contacting anything."""

from ipaddress import ip_address, ip_network

import ifaddr

EVERY_ADDRESS = "0.0.0.0"  # noqa: S104 - what --lan asks for
_HOME_NETWORKS = [ip_network(text) for text in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# Containers, virtual machines and VPNs have private addresses too, which no phone can reach.
_VIRTUAL = (
    *("br-", "bridge", "cni", "docker", "lxc", "lxd", "podman", "veth", "virbr"),
    *("hyper-v", "vbox", "virtualbox", "vmnet", "vmware"),
    *("ppp", "tailscale", "tap", "tun", "utun", "wg", "zt"),
)


def is_loopback(host: str) -> bool:
    return ip_address(host).is_loopback


def own_url(host: str, port: int) -> str:
    """Where a browser on this computer finds a server that listens on `host`."""
    usual = host == "127.0.0.1" or ip_address(host).is_unspecified
    return _url("localhost" if usual else host, port)


def lan_url(host: str, port: int) -> str:
    """Where others find it, or "" if they cannot."""
    if is_loopback(host):
        return ""
    address = lan_address() if ip_address(host).is_unspecified else host
    return _url(address, port) if address else ""


def lan_address() -> str | None:
    """The IPv4 address that a phone in the same room is likeliest to reach."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
        for address in (ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                outside = [address not in network for network in _HOME_NETWORKS]
                ranked.append((virtual, outside, str(address)))
    return min(ranked)[-1] if ranked else None


def _url(host: str, port: int) -> str:
    name = f"[{host}]" if ":" in host else host
    return f"http://{name}" if port == 80 else f"http://{name}:{port}"
