"""Speed and memory targets, as ratios to peers in the same run."""
