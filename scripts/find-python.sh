# Sourced by the other scripts. Sets $python to one that can run bootstrap.py; PYTHON is tried first.
for python in "${PYTHON:-python3}" python3.15 python3.14 python3.13 python3.12 python3.11 python ""; do
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 7))' 2>/dev/null && break
done
if [ -z "$python" ]; then
    echo "The Shannon Game needs Python 3.11 to 3.14, or on Linux 3.15: https://www.python.org/downloads/" >&2
    exit 1
fi
