import pytest

from blackjack_site.command import COMMANDS, main


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help(name, capsys):
    with pytest.raises(SystemExit) as stop:
        main([name, "--help"])
    assert stop.value.code == 0
    assert f"usage: blackjack {name}" in capsys.readouterr().out


def test_no_command_lists_them_all(capsys):
    assert main([]) == 2
    listed = capsys.readouterr().out
    assert all(name in listed for name in COMMANDS)


@pytest.mark.parametrize("arguments", ["play", "odds --help", "simulate --help", "verify --help"])
def test_the_terminal_commands_load_no_django_and_make_no_folder(arguments, python, tmp_path):
    result = python("-X", "importtime", "-m", "blackjack_site", *arguments.split())
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert result.returncode == 0
    assert "tables.engine" in imported
    assert "django" not in imported
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("port", ["-1", "65536", "eighty", ""])
def test_a_bad_port_is_explained(port, capsys):
    with pytest.raises(SystemExit):
        main(["serve", f"--port={port}"])
    assert "a port is a number up to 65535" in capsys.readouterr().err
