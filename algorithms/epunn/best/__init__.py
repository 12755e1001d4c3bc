"""The presets `best` and `best-single`: our way to train product units. None of it is in the paper."""
