"""Starts the joist command, which lies in this package with its own Java runtime."""

import os
import sys


def main():
    home = os.path.dirname(os.path.abspath(__file__))
    if os.name == "nt":
        return run_on_windows(home)
    # Python makes way for the command, so that signals reach the JVM itself.
    command = os.path.join(home, "bin", "joist")
    os.execv(command, [command, *sys.argv[1:]])


def run_on_windows(home):
    """Does what bin/joist.cmd does. Through that file, cmd.exe would interpret the arguments."""
    # These imports take time, which the other systems need not spend.
    import signal
    import subprocess

    # Ctrl+C reaches the JVM too. Python waits until the JVM has removed its temporary files.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    return subprocess.call(
        [
            os.path.join(home, "runtime", "bin", "java.exe"),
            "@" + os.path.join(home, "lib", "jvm.options"),
            *os.environ.get("JOIST_OPTS", "").split(),
            "-jar",
            os.path.join(home, "lib", "joist-cli.jar"),
            *sys.argv[1:],
        ]
    )
