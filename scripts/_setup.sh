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
        .venv/bin/python -m pip install --quiet --constraint .ci/constraints.txt \
            --editable ".[train]" ${@/#/--group }
        cp pyproject.toml "$stamp"
    fi
    export PATH="$PWD/.venv/bin:$PATH"
}
