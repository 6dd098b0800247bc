"""Stands in for "docker load" and "docker run" in DistIT, with a chroot in place of an engine.

The image is unpacked in $HOME/image. A volume is copied into it before a run, and back afterwards.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys

IMAGE = os.path.expanduser("~/image")
ROOT = os.path.join(IMAGE, "root")


def read(name):
    with open(os.path.join(IMAGE, name)) as file:
        return json.load(file)


def load(arguments):
    subprocess.run(["mkdir", "-p", ROOT + "/dev"], check=True)
    subprocess.run(["tar", "-xf", arguments.input, "-C", IMAGE], check=True)
    for layer in read("manifest.json")[0]["Layers"]:
        unpack = ["tar", "--warning=no-unknown-keyword", "-xzf", os.path.join(IMAGE, layer)]
        subprocess.run([*unpack, "-C", ROOT], check=True)


def imitate_devices():
    """Plain files will do, and making a device needs more than root's usual rights."""
    for name, size in [("null", 0), ("random", 1 << 20), ("urandom", 1 << 20)]:
        with open(os.path.join(ROOT, "dev", name), "wb") as device:
            device.write(os.urandom(size))
        os.chmod(device.name, 0o666)


def run(arguments):
    manifest = read("manifest.json")[0]
    assert arguments.image in manifest["RepoTags"], manifest["RepoTags"]
    config = read(manifest["Config"])["config"]
    user, group = map(int, (arguments.user or config["User"]).split(":"))
    volumes = [volume.split(":") for volume in arguments.volume]

    def enter():
        os.chroot(ROOT)
        os.chdir(arguments.workdir or config["WorkingDir"])
        os.setgroups([])
        os.setgid(group)
        os.setuid(user)

    imitate_devices()
    for outside, inside in volumes:
        shutil.copytree(outside, ROOT + inside, dirs_exist_ok=True, ignore=links)
    status = subprocess.call(
        config["Entrypoint"] + arguments.command,
        env=dict(variable.split("=", 1) for variable in config["Env"] + arguments.env),
        preexec_fn=enter,
    )
    for outside, inside in volumes:
        shutil.copytree(ROOT + inside, outside, dirs_exist_ok=True)
    sys.exit(status)


def links(directory, names):
    return [name for name in names if os.path.islink(os.path.join(directory, name))]


parser = argparse.ArgumentParser()
commands = parser.add_subparsers(required=True)
loading = commands.add_parser("load")
loading.set_defaults(action=load)
loading.add_argument("--input", required=True)
running = commands.add_parser("run")
running.set_defaults(action=run)
running.add_argument("--rm", action="store_true")
running.add_argument("--user")
running.add_argument("--workdir")
running.add_argument("--volume", action="append", default=[])
running.add_argument("--env", action="append", default=[])
running.add_argument("image")
running.add_argument("command", nargs=argparse.REMAINDER)
parsed = parser.parse_args()
parsed.action(parsed)
