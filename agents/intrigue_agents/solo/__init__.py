"""One seat against agents in all the others, as Gymnasium's environments."""
