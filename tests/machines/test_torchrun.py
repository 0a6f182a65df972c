import json
import subprocess
import sys

import intrigue_agents


def test_two_ranks_train_one_agent_and_resume(tmp_path):
    def torchrun(*arguments):
        launch = ["torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1"]
        train = ["-m", "intrigue_agents", "train", "--json", "--out", tmp_path / "run"]
        command = [sys.executable, "-m", *launch, *train, *arguments]
        return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)

    first = torchrun("kuhn_v0", "--iterations=5")
    assert first["decisions"] == 2 * 5 * 1024 * 8
    assert torchrun("--resume", "--iterations=60")["iterations"] == 60
    assert intrigue_agents.exploit("kuhn_v0", tmp_path / "run").exploitability < 0.2
