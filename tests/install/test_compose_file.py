"""What can be checked of the containers with no engine. `make test-containers` runs them."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from turbo_server.settings import Settings

ROOT = Path(__file__).parents[2]
COMPOSE = (ROOT / "docker-compose.yml").read_text()
SERVICES = yaml.safe_load(COMPOSE)["services"]


@pytest.mark.parametrize("name", SERVICES)
def test_each_service_has_limits_on_memory_and_logs(name):
    assert SERVICES[name]["mem_limit"]
    assert {"max-size", "max-file"} <= SERVICES[name]["logging"]["options"].keys()


def test_each_image_is_pinned_to_one_exact_version():
    files = ["docker-compose.yml", "Dockerfile", "deploy/kubernetes/proxy.yaml"]
    text = "".join((ROOT / name).read_text() for name in files)
    images = set(re.findall(r"docker\.io/\w+/(\w+):([^-\s]+)", text))
    assert sorted(name for name, _ in images) == ["caddy", "node", "postgres", "python", "valkey"]
    for name, version in images:
        assert version.count(".") == (1 if name == "postgres" else 2), name


def test_no_password_is_built_in_and_no_variable_is_required_of_every_service():
    assert set(re.findall(r"\$\{TABLETOP_DATABASE_PASSWORD:?-(.*?)\}", COMPOSE)) == {""}
    assert "POSTGRES_PASSWORD" not in SERVICES["postgres"]["environment"]
    assert not re.search(r"\$\{\w+:?\?", COMPOSE)


def test_the_env_file_reaches_only_hosted_games_and_cannot_move_their_port():
    hosted = {name: each for name, each in SERVICES.items() if "env_file" in each}
    assert hosted.keys() == {"game", "https", "node"}
    for service in hosted.values():
        assert [each["required"] for each in service["env_file"]] == [False]
        assert service["environment"]["TABLETOP_PORT"] == "8000"


def test_each_variable_in_the_example_is_read_and_none_is_set():
    example = (ROOT / ".env.example").read_text()
    settings = {f"TABLETOP_{name.upper()}" for name in Settings.model_fields}
    named = set(re.findall(r"(?m)^#(\w+)=", example))
    assert "TABLETOP_ADMIN_TOKEN" in named
    assert named <= settings | set(re.findall(r"\$\{(\w+)", COMPOSE))
    assert not re.search(r"(?m)^\w", example)


@pytest.mark.parametrize(
    ("has_compose", "cause"), [(False, "there is no Compose"), (True, "no engine answers")]
)
def test_the_check_says_when_it_cannot_run(tmp_path, has_compose, cause):
    for name in ("bash", "dirname", "mktemp", "rm"):
        (tmp_path / name).symlink_to(shutil.which(name))
    if has_compose:
        (tmp_path / "docker-compose").symlink_to(shutil.which("false"))
    run = subprocess.run(
        [ROOT / "deploy/check-containers"], env={"PATH": tmp_path}, capture_output=True, text=True
    )
    assert run.returncode == 2
    assert cause in run.stderr
