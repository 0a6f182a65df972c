"""`python -m intrigue_agents` is the `intrigue` command."""

from intrigue_agents.cli import main

if __name__ == "__main__":
    main()
