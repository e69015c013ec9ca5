"""Schemathesis sends a real server what /openapi.json allows and forbids, and checks replies."""

import json
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.server.cli.running import serving

CHECKS = (
    "not_a_server_error,status_code_conformance,"
    "content_type_conformance,response_schema_conformance"
)


def without_tuples(schema):
    """Schemathesis 4.32 rewrites an answer's `prefixItems` into a form that it then refuses."""
    if "prefixItems" in schema:
        schema["items"] = {"anyOf": schema.pop("prefixItems")}
    return schema


@pytest.mark.timeout(400)
def test_every_answer_is_as_described(tmp_path):
    with serving("--admin-token", "T", "--no-address-limits", "--no-lateness-limit") as url:
        described = httpx.get(f"{url}openapi.json").json(object_hook=without_tuples)
        (tmp_path / "openapi.json").write_text(json.dumps(described))
        options = {
            "--url": url,
            "--checks": CHECKS,
            "--header": "Authorization: Bearer T",
            "--phases": "coverage,fuzzing",
            "--max-examples": "10",
            "--seed": "1",
            "--suppress-health-check": "all",
            "--exclude-path": "/api/admin/drain",  # after which a 503 is the right answer
        }
        command = [Path(sys.executable).with_name("schemathesis"), "run", "openapi.json"]
        flags = [f"{name}={value}" for name, value in options.items()]
        done = subprocess.run([*command, *flags], capture_output=True, text=True, cwd=tmp_path)
    print(done.stdout[-600:])
    assert done.returncode == 0, done.stdout
