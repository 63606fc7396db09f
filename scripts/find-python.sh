# Sourced by the other scripts. Sets $python to the first Python 3.11 or later; PYTHON is tried first.
for python in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python ""; do
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
done
if [ -z "$python" ]; then
    echo "The Shannon Game needs Python 3.11 or later: https://www.python.org/downloads/" >&2
    exit 1
fi
