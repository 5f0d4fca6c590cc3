#!/usr/bin/env bash
# Gradescope runs this once, to build the image.
set -euo pipefail
cd "$(dirname "$0")"

apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y libseccomp2 python3-venv

# The default image's Python is too old. uv fetches the one in .python-version if it has to.
python3 -m venv tools
tools/bin/pip install uv
tools/bin/uv venv venv
tools/bin/uv pip install --python venv --compile-bytecode -r requirements.txt
venv/bin/python -m compileall -q grader
