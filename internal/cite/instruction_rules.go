package cite

import "github.com/assay-dev/assay/internal/finding"

// The rules for what a living document takes for granted.
var (
	RuleDeadCommand = finding.Rule{
		ID:       "cite/dead-command",
		Severity: finding.Error,
		Title:    "The command has nothing to run",
		Why: "Whoever follows the text, or the agent that runs the hook, gets an error: the script, target, file, module or flag is not in the repository. " +
			"It is a warning where the command might be meant for another folder or project.",
		Fix: "Use the real name, which the finding suggests if one is near, or remove the command. If it is planned or for another project, say so in its sentence or heading.",
	}
	RuleEmptyGlob = finding.Rule{
		ID:       "cite/empty-glob",
		Severity: finding.Warning,
		Title:    "The pattern matches no file",
		Why:      "The text sends its reader to files that are not there. A rule whose `globs` or `paths` match nothing is never given to the agent.",
		Fix:      "Correct the pattern, or remove what it was for.",
	}
	RuleDependency = finding.Rule{
		ID:       "cite/dependency",
		Severity: finding.Warning,
		Title:    "The manifests have another version, or no such dependency",
		Why:      "An agent writes code for the library and the release that it is told of. It is a note where only a minor or patch number differs.",
		Fix:      "Give the version that the finding names, or leave the number to the manifest.",
	}
	RuleCount = finding.Rule{
		ID:       "cite/count",
		Severity: finding.Warning,
		Title:    "A count of lines or files is far off",
		Why:      "A file that has doubled or halved is no longer the one that the text describes.",
		Fix:      "Read what the text says of it again. Correct the count, or leave it out.",
	}
)
