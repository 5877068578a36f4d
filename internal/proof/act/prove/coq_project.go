package prove

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/verifier"
)

// A coqProject is how to call Coq in the copy of a project.
type coqProject struct {
	compiler, coqdep []string
	paths            []string // -Q, -R and -I, which coqdep takes too
	flags            []string
	libraries        map[string]string // a folder's logical name
}

// coqProject reads the user's command and _CoqProject.
func (j *job) coqProject(first source) (*coqProject, error) {
	command := j.command("coqc")
	at := slices.IndexFunc(command, func(arg string) bool {
		return slices.Contains([]string{"coqc", "rocq"}, strings.TrimSuffix(filepath.Base(arg), ".exe"))
	})
	if at < 0 {
		return nil, fmt.Errorf("the command must call coqc or rocq compile, and it calls %s", filepath.Base(command[0]))
	}
	p := &coqProject{libraries: map[string]string{}}
	if dir, program := filepath.Split(command[at]); strings.HasPrefix(program, "coqc") {
		p.coqdep = slices.Concat(command[:at], []string{dir + "coqdep"})
	} else {
		p.coqdep = slices.Concat(command[:at+1], []string{"dep"})
		at = min(at+1, len(command)-1)
	}
	p.compiler = slices.Clip(command[:at+1])
	if err := p.add(j, ".", command[at+1:], false); err != nil {
		return nil, err
	}
	file, err := j.projectFile(first, "_RocqProject", "_CoqProject")
	if err == nil && file != nil {
		err = p.add(j, path.Dir(file.Path), coqWords(file.Text), true)
	}
	if err != nil {
		return nil, err
	}
	return p, refuseIn(slices.Concat([]string{"coqc"}, p.flags), "-vos", "-vok", "-vio", "-quick", "-vio2vo", "-type-in-type",
		"-impredicative-set", "-allow-rewrite-rules", "-noinit", "-nois", "-boot", "-coqlib", "-o", "-top", "-topfile", "-init-file",
		"-l", "-lv", "-load-vernac-*", "-ri", "-re", "-rifrom", "-refrom", "-require-*", "*Checking*", "*Definitional UIP*")
}

// add takes words of a command, or of a project file, whose folders are relative to dir.
func (p *coqProject) add(j *job, dir string, words []string, inFile bool) error {
	for i := 0; i < len(words); i++ {
		switch word, left := words[i], len(words)-i-1; {
		case (word == "-Q" || word == "-R") && left >= 2:
			if verifier.CoqStandard(words[i+2]) {
				return fmt.Errorf("%s %s %s is refused, because it passes files off as the standard library", word, words[i+1], words[i+2])
			}
			folder := j.coqFolder(dir, words[i+1])
			p.paths, p.libraries[folder] = append(p.paths, word, folder, words[i+2]), words[i+2]
			i += 2
		case word == "-I" && left >= 1:
			p.paths = append(p.paths, word, j.coqFolder(dir, words[i+1]))
			i++
		case !inFile:
			p.flags = append(p.flags, word)
		case word == "-arg" && left >= 1:
			p.flags = append(p.flags, splitQuoted(words[i+1], '\'')...)
			i++
		}
	}
	return nil
}

// coqFolder keeps a folder of the project relative, so that it means the copy. Others hold compiled libraries.
func (j *job) coqFolder(dir, folder string) string {
	if rest, ok := strings.CutPrefix(folder, j.out); ok {
		return path.Join("generated", filepath.ToSlash(rest))
	} else if filepath.IsAbs(folder) {
		return folder
	}
	if folder = path.Join(dir, folder); !filepath.IsLocal(folder) {
		return filepath.Join(j.project.Dir(), folder)
	}
	return folder
}

// library gives a file's logical name, and whether a folder that holds it is mapped.
func (p *coqProject) library(file string) (name string, mapped bool) {
	name = strings.TrimSuffix(path.Base(file), ".v")
	for dir := path.Dir(file); ; dir = path.Dir(dir) {
		if prefix, ok := p.libraries[dir]; ok {
			return strings.TrimPrefix(prefix+"."+name, "."), true
		} else if dir == "." {
			return "", false
		}
		name = path.Base(dir) + "." + name
	}
}

func coqWords(text string) []string {
	var words []string
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		words = append(words, splitQuoted(line, '"')...)
	}
	return words
}

func splitQuoted(text string, quote rune) []string {
	var words []string
	for i, part := range strings.Split(text, string(quote)) {
		if i%2 == 1 {
			words = append(words, part)
		} else {
			words = append(words, strings.Fields(part)...)
		}
	}
	return words
}

// coqNeeds reads coqdep's rules, "B.vo B.glob: B.v A.vo", for the files of the project.
func coqNeeds(rules string, known map[string]string) map[string][]string {
	needs := map[string][]string{}
	sourceOf := func(word string) string {
		stem, ok := strings.CutSuffix(strings.ReplaceAll(word, "\x00", " "), ".vo")
		if file := path.Clean(stem + ".v"); ok && known[file] != "" {
			return file
		}
		return ""
	}
	for line := range strings.Lines(strings.ReplaceAll(rules, `\ `, "\x00")) {
		made, from, _ := strings.Cut(line, ": ")
		first, _, _ := strings.Cut(made, " ")
		for word := range strings.FieldsSeq(from) {
			if file, need := sourceOf(first), sourceOf(word); file != "" && need != "" {
				needs[file] = append(needs[file], need)
			}
		}
	}
	return needs
}
