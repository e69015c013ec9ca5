import pytest

from turbo_server.web.lan_address import best_address, lan_url

HYPER_V = "Hyper-V Virtual Ethernet Adapter #2"
VIRTUALBOX = "VirtualBox Host-Only Ethernet Adapter"
WIFI = "Intel(R) Wi-Fi 6 AX201 160MHz"


@pytest.mark.parametrize(
    ("interfaces", "best"),
    [
        ([("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "10.0.0.7")], "10.0.0.7"),
        ([("tun0", "10.8.0.2"), ("en0", "192.168.1.20")], "192.168.1.20"),
        ([("bridge100", "192.168.64.1"), ("en0", "10.0.0.7")], "10.0.0.7"),
        (
            [(HYPER_V, "192.168.208.1"), (VIRTUALBOX, "192.168.56.1"), (WIFI, "10.0.0.7")],
            "10.0.0.7",
        ),
        ([("lo", "127.0.0.1"), ("eth0", "169.254.3.3")], None),
    ],
)
def test_the_home_networks_address_is_preferred(interfaces, best):
    assert best_address(interfaces) == best


def test_a_virtual_switch_that_holds_the_default_route_is_the_real_network():
    adapters = [(HYPER_V, "192.168.208.1"), (HYPER_V, "192.168.1.20")]
    assert best_address(adapters, routed="192.168.1.20") == "192.168.1.20"


def test_the_address_follows_what_was_bound():
    assert lan_url("127.0.0.1", 8000) is None
    assert lan_url("192.168.1.20", 9000) == "http://192.168.1.20:9000/"
