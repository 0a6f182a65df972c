import os

os.environ.setdefault("OMP_NUM_THREADS", "1")  # test workers already fill the cores
os.environ["MPLBACKEND"] = "agg"  # or render_mode="human" would open windows


def pytest_addoption(parser):
    parser.addoption(
        "--update-playthroughs",
        action="store_true",
        help="rewrite the stored playthroughs of the selected tests",
    )
