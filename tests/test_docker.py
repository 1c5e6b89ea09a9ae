"""Static checks of docker/. Nothing here builds an image or starts a container."""

import json
import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
import yaml

from tests.servers import corenlp
from tests.servers.common import dependency

ROOT = Path(__file__).resolve().parent.parent
COMPOSE_FILE = ROOT / "docker" / "compose.yaml"
SERVICES = yaml.safe_load(COMPOSE_FILE.read_text())["services"]
DOCKERFILE = (ROOT / "docker" / "Dockerfile").read_text()


def test_every_port_is_bound_to_localhost():
    ports = [port for service in SERVICES.values() for port in service.get("ports", [])]
    assert ports
    assert all(port.startswith("127.0.0.1:") for port in ports)


def test_the_password_must_come_from_the_environment():
    assert SERVICES["neo4j"]["environment"]["NEO4J_AUTH"].startswith("neo4j/${NEO4J_PASSWORD:?")
    assert SERVICES["kg-gears"]["environment"]["NEO4J_PASSWORD"].startswith("${NEO4J_PASSWORD:?")


def test_the_builder_gets_all_that_the_wheel_needs_and_no_more():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    copied = {name for line in re.findall(r"^COPY (?!--from)(.*)", DOCKERFILE, re.M) for name in line.split()[:-1]}
    assert copied >= {"pyproject.toml", project["project"]["readme"], *wheel["packages"], *wheel["force-include"]}
    assert copied == set(re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.M))
    assert all((ROOT / name).exists() for name in copied)


def test_the_tool_does_not_run_as_root():
    assert re.findall(r"^USER (.*)", DOCKERFILE, re.M) == ["kg"]


def test_corenlp_is_optional_and_is_the_server_that_the_tests_run():
    assert SERVICES["corenlp"]["profiles"]
    assert "corenlp" not in SERVICES["kg-gears"]["depends_on"]
    folder = ROOT / "docker" / "corenlp"
    assert corenlp.SHIFT_REDUCE in (folder / "Dockerfile").read_text()
    pom = re.sub(r"\s", "", (folder / "pom.xml").read_text())
    assert all(dependency(artifact) in pom for artifact in corenlp.ARTIFACTS)


@pytest.fixture
def compose_config():
    for command in (["docker", "compose"], ["docker-compose"]):
        if shutil.which(command[0]) and not subprocess.run([*command, "version"], capture_output=True).returncode:
            break
    else:
        pytest.skip("Docker Compose is not installed")
    command += ["--file", COMPOSE_FILE, "--profile", "*", "config", "--format", "json"]
    return lambda password: subprocess.run(
        command, env=os.environ | {"NEO4J_PASSWORD": password}, capture_output=True, text=True
    )


@pytest.mark.slow
def test_compose_accepts_the_file_only_with_a_password(compose_config):
    services = json.loads(compose_config("open-sesame").stdout)["services"]
    build = services["kg-gears"]["build"]
    assert services["neo4j"]["environment"]["NEO4J_AUTH"] == "neo4j/open-sesame"
    assert Path(build["context"], build["dockerfile"]).is_file()
    assert Path(services["corenlp"]["build"]["context"], "Dockerfile").is_file()
    assert "Set NEO4J_PASSWORD" in compose_config("").stderr
