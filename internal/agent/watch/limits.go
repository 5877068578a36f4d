package watch

import "time"

// Deadline is how long a hook call may take before it lets the agent go on.
const Deadline = 20 * time.Second

// MaxTries is how many times one turn is sent back before the hook gives up.
const MaxTries = 3
