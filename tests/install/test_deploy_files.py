"""Files for systems that cannot be run here are checked against those systems' schemas."""

import os
import subprocess
import sys
from pathlib import Path

import kubernetes_validate
import pytest
import yaml

from tests.services import program

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", ["nodes.yaml", "proxy.yaml"])
def test_the_kubernetes_manifests_fit_its_schemas(name):
    resources = list(yaml.safe_load_all((ROOT / "deploy/kubernetes" / name).read_text()))
    for resource in resources:
        kubernetes_validate.validate(resource, "1.33", strict=True)
    assert {"Deployment", "Service", "PodDisruptionBudget"} <= {each["kind"] for each in resources}
    resources[0]["spec"]["replica"] = 1
    with pytest.raises(kubernetes_validate.ValidationError):
        kubernetes_validate.validate(resources[0], "1.33", strict=True)


@pytest.mark.parametrize(
    ("schema", "pattern"),
    [("github-workflows", ".github/workflows/*"), ("compose-spec", "docker-compose.yml")],
)
def test_the_workflows_and_the_compose_file_fit_their_schemas(schema, pattern):
    command = [sys.executable, "-m", "check_jsonschema", "--builtin-schema", f"vendor.{schema}"]
    checked = subprocess.run([*command, *ROOT.glob(pattern)], capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout


@pytest.mark.parametrize(
    ("name", "variable", "expected"),
    [
        ("cluster.Caddyfile", "TABLETOP_NODE_NAME", '"name":"elsewhere"'),
        ("Caddyfile", "TABLETOP_GAME", '"dial":"elsewhere'),
    ],
)
def test_caddy_reads_its_files_as_containers_use_them(name, variable, expected):
    command = [program("caddy", "caddy"), "adapt", "--adapter", "caddyfile", "--config", name]
    variables = os.environ | {variable: "elsewhere", "TABLETOP_DOMAIN": "example.org"}
    read = subprocess.run(command, cwd=ROOT / "deploy", env=variables, capture_output=True)
    assert expected in read.stdout.decode(), read.stderr
