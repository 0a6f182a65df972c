# Sourced by the other scripts: go to the project's root, and install into .venv what is missing.
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# install GROUP...: the package with its extras, and these dependency groups.
install() {
    if [ ! -x .venv/bin/python ]; then
        "${PYTHON:-python3}" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
            { echo "Intrigue needs Python 3.11 or newer. Set PYTHON to one." >&2; exit 2; }
        "${PYTHON:-python3}" -m venv .venv
    fi
    local stamp=".venv/installed-$(echo "$@" | tr ' ' '-')"
    if ! cmp -s pyproject.toml "$stamp"; then
        echo "Installing into .venv" >&2
        .venv/bin/python -m pip install --quiet "pip>=25.1"
        .venv/bin/python -m pip install --quiet --no-compile --constraint .ci/constraints.txt \
            --editable ".[play,train]" ${@/#/--group }
        cp pyproject.toml "$stamp"
    fi
    export PATH="$PWD/.venv/bin:$PATH"
}

# The browser tests drive the system's Chromium. Outside CI they are skipped if there is none.
install_chromium() {
    if [ -n "${CHROMIUM:-}" ] || command -v chromium chromium-browser >/dev/null; then
        return
    fi
    if [ -n "${CI:-}" ] && [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
        echo "Installing Chromium" >&2
        apt-get update --quiet >/dev/null
        DEBIAN_FRONTEND=noninteractive apt-get install --quiet --yes --no-install-recommends \
            chromium fonts-dejavu-core >/dev/null
    fi
}
