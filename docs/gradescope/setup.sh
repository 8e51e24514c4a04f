#!/bin/sh
# Gradescope runs this once, as root, to build the autograder's image.
set -eu
export DEBIAN_FRONTEND=noninteractive

apt-get update
apt-get install -y python3-venv software-properties-common
# Ubuntu 22.04's own SWI-Prolog is too old.
add-apt-repository -y ppa:swi-prolog/stable
apt-get install -y swi-prolog-nox

python3 -m venv /autograder/venv
/autograder/venv/bin/pip install /autograder/source/pyoska-*.whl
/autograder/venv/bin/pyoska move   # so that a broken image fails now, and not on a student
