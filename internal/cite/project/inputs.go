package project

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// A reader says which of a tool's arguments are files that it reads.
type reader struct {
	flags    string // whose values are
	operands bool
}

func readerOf(tool string) (reader, bool) {
	switch tool {
	case "pytest", "vitest", "jest", "mocha", "rspec", "playwright", "bats", "cp", "cat", "phpunit", "pest", "k6", "streamlit", "flutter", "dart",
		"mypy", "ruff", "black", "flake8", "pylint", "eslint", "shellcheck", "chmod":
		return reader{operands: true}, true
	case "pip", "pip3":
		return reader{flags: "-r --requirement"}, true
	case "docker", "docker-compose", "podman", "kubectl", "helm", "psql", "mvn", "conda", "mamba":
		return reader{flags: "-f --file --filename --values"}, true
	case "terraform", "tofu":
		return reader{flags: "-var-file"}, true
	case "xcodebuild":
		return reader{flags: "-project -workspace"}, true
	case "dotnet":
		return reader{flags: "--project --startup-project", operands: true}, true
	case "ansible-playbook":
		return reader{flags: "-i --inventory", operands: true}, true
	}
	return reader{}, false
}

// inputs rules on the files that a tool is told to read. One that would lie in none of the project's folders is as often the reader's own.
func (p *Project) inputs(tool string, s site, args []string) (rulings []Ruling) {
	reads, _ := readerOf(tool)
	a := split(args, "-r -f -k -m -t -g --grep -o --output --cov --junitxml --filter "+reads.flags, 0)
	words := a.values(reads.flags)
	if reads.operands {
		words = append(words, a.operands...)
	}
	switch tool {
	case "docker", "docker-compose", "podman":
		words = slices.DeleteFunc(words, func(word string) bool { return !strings.Contains(word, "Dockerfile") && !strings.Contains(word, ".y") })
	case "kubectl":
		if a.first() == "logs" { // its -f follows a pod
			return nil
		}
	case "cp":
		words = words[:max(0, len(words)-1)]
	case "dotnet": // a package's name has dots too
		words = slices.DeleteFunc(words, func(word string) bool {
			return !wordlist.In(a.first(), "run test build publish restore ef watch") || !strings.Contains(word, "/") && !isProjectFile(word)
		})
	}
	for _, word := range words {
		word, _, _ = strings.Cut(word, ":")
		if isLocal(word) && strings.ContainsAny(word, "./") && strings.Trim(word, "./") != "" && !strings.Contains(word, "*") {
			r := p.file(s, word)
			if strings.HasPrefix(tool, "docker") && r.Nearest != "" || isProjectFile(word) {
				r.Doubt = 0 // one of a family of compose files, or what only this project would be called
			}
			if r.Doubt++; r.Doubt > 1 || wordlist.In(tool, "cp cat chmod") || !isSourceFile(word) && wordlist.In(tool, "vitest jest playwright") { // these take a part of a name too
				r = r.excused(NotOurs)
			}
			rulings = append(rulings, r)
		}
	}
	return rulings
}

func isProjectFile(word string) bool {
	return wordlist.In(path.Ext(word), ".csproj .fsproj .sln .xcodeproj")
}
