"""npm packages that tests install on first use."""

import shutil
import subprocess

from filelock import FileLock


def has_node():
    return bool(shutil.which("node") and shutil.which("npm"))


def install_packages(folder):
    """Once for each version of package.json, however many processes ask."""
    wanted = (folder / "package.json").read_bytes()
    installed = folder / "node_modules" / ".installed"
    installed.parent.mkdir(exist_ok=True)
    with FileLock(installed.with_name(".install-lock")):
        if installed.exists() and installed.read_bytes() == wanted:
            return
        command = [shutil.which("npm"), "install", "--ignore-scripts", "--no-package-lock", "--no-audit"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"npm install failed in {folder}:\n{done.stderr}")
        installed.write_bytes(wanted)
