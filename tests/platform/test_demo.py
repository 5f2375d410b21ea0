import re

from graphrec.server.local import LocalServer
from tests.platform.whole_runs import contents


def test_the_demo_recommends_from_a_database_of_its_own(cli, cypher, tmp_path):
    (tmp_path / "graphrec.toml").write_text("not for the demo")
    variables = {"GRAPHREC_CONFIG": None, "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1"}
    output = cli("demo", cwd=tmp_path, env=variables).stdout
    demo = LocalServer.for_demo()
    assert len(re.findall(r"^@\w+ .* 0\.\d{3} +\w+", output, re.MULTILINE)) == 5
    assert demo.status().browser in output
    assert demo.auth[1] not in output
    assert contents(cypher) == {}
    assert not LocalServer().status().running
    assert "has stopped" in cli("db", "stop", "--demo").stdout
