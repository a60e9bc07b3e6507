#!/usr/bin/env bash
# The Python package, installed outside the checkout. tests/bindings/python/ has the unit tests.
# pip built the wheel from the sdist, so the wheel's tests are those of the sdist too.
# shellcheck source=tests/bindings/projects.sh
source "$(dirname "$0")/projects.sh"
export PYTHONDONTWRITEBYTECODE=1 PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WHEEL=$(echo "$BUILD/python/llk-$VERSION"-cp310-abi3-*.whl)
RELEASE=$ROOT/tests/released/0.2.0

# installs WHAT: into ./venv, which sees the system's numpy, setuptools and pip.
installs() {
    "$PYTHON" -m venv --without-pip --system-site-packages venv
    CFLAGS=-O0 run 0 venv/bin/python -m pip install --no-index --no-build-isolation "$1"
    example_prints python python 1 example.py venv/bin/python
    run 0 venv/bin/python -c 'import llk, importlib.metadata as m; print(llk.__version__, m.version("llk"), m.requires("llk"))'
    is out "$VERSION $VERSION None"
}

unpack() { "$PYTHON" -m zipfile -e "$WHEEL" .; }

test_the_wheel_passes_the_unit_tests() {
    unpack
    write_references
    cp "$ROOT"/tests/bindings/python/*.py .
    timeout 300 "$PYTHON" -X dev -W error -m unittest -v 2>log || fail "$(cat log)"
    sed -n 's/^\(test_[^ ]*\) .* \.\.\. ok$/[       OK ] \1/p' log | tee passed
    is <(grep -c . passed) "$(cat test_*.py | grep -c 'def test_')"
}

test_the_examples_run_and_the_types_hold() {
    installs "$WHEEL"
    deal_levels python
    example_prints python python 2 example2.py venv/bin/python
    example_prints python python 3 example3.py venv/bin/python
    is <(block python python 4) ''
    cat >wrong.py <<'TEXT'
import llk
llk.Board([[1, 1]], shift="sideways")
llk.deal(2, 2).linked(0, 1)
print(llk.deal(2, 2).hint(safe=True).verdict)
TEXT
    run 1 mypy --strict --cache-dir /dev/null --python-executable venv/bin/python example*.py wrong.py "$RELEASE/client.py"
    cut -d: -f1,2 out | grep '\.py:' | uniq | xargs >places
    is places 'wrong.py:2 wrong.py:3 wrong.py:4'
}

test_a_released_program_and_its_pickles_still_work() {
    unpack
    cp "$RELEASE"/{client.py,boards.pickle} .
    run 0 "$PYTHON" -W error client.py
    diff "$RELEASE/client.py.txt" out
}

test_it_needs_no_numpy() {
    unpack
    run 1 "$PYTHON" -S -c 'import numpy'
    example_prints python python 1 example.py "$PYTHON" -S
    run 0 "$PYTHON" -S -c 'import array, llk; print(llk.Board([[1, 1]]).linked_many(array.array("b", [0, 0, 0, 1])).tolist())'
    is out '[True]'
    has llk-*.dist-info/RECORD LICENSE
}

test_it_installs_from_a_git_url() {
    repository origin
    installs "git+file://$PWD/origin#subdirectory=bindings/python"
}

run_tests
