"""What the commands share: their options, reading questions, and printing answers."""
