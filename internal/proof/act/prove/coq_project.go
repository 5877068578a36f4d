package prove

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/proof/buildfile"
	"github.com/assay-dev/assay/internal/proof/receipt"
	"github.com/assay-dev/assay/internal/proof/verifier"
	"github.com/assay-dev/assay/internal/read/tree"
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
	file, err := j.coqProjectFile(first, len(p.paths) > 0)
	if err == nil && file != nil {
		err = p.add(j, path.Dir(file.Path), buildfile.CoqWords(file.Text), true)
	}
	if err != nil {
		return nil, err
	}
	return p, refuseIn(slices.Concat([]string{"coqc"}, p.flags), "-vos", "-vok", "-vio", "-quick", "-vio2vo", "-type-in-type",
		"-impredicative-set", "-allow-rewrite-rules", "-noinit", "-nois", "-boot", "-coqlib", "-o", "-top", "-topfile", "-init-file",
		"-l", "-lv", "-load-vernac-*", "-ri", "-re", "-rifrom", "-refrom", "-require-*", "*Checking*", "*Definitional UIP*")
}

// coqList gives the project file that stands in the verifier's files in place of sources, or nil.
func (j *job) coqList() *tree.File {
	if len(j.settings.Files) != 1 || path.Ext(j.settings.Files[0]) == ".v" || len(j.files) == 0 {
		return nil
	}
	if files := receipt.Match(j.project, j.settings.Files); len(files) != 1 || path.Ext(files[0]) == ".v" {
		return nil
	}
	return &tree.File{Path: j.files[0].name, Text: j.files[0].text}
}

// coqSources gives the sources among the inputs. Where files names a project file, they are those that it lists.
func (j *job) coqSources() ([]source, error) {
	sources, err := j.program(".v")
	list := j.coqList()
	if err != nil || list == nil {
		return sources, err
	}
	built := map[string]bool{}
	for _, entry := range buildfile.CoqListed(path.Dir(list.Path), list.Text) {
		found := false
		for _, file := range sources {
			if tree.Within(entry, file.name) {
				built[file.name], found = true, true
			}
		}
		if !found && path.Ext(entry) == ".v" {
			return nil, fmt.Errorf("%s lists %s, which is missing or is not among the verifier's inputs", list.Path, entry)
		}
	}
	if len(built) == 0 {
		return nil, fmt.Errorf("%s lists no source: name the sources in files", list.Path)
	}
	sources = slices.DeleteFunc(sources, func(file source) bool { return !built[file.name] })
	j.files = append(j.files, sources...)
	return sources, nil
}

// coqProjectFile passes over a project file that git ignores if the command maps the folders itself:
// a Makefile generates that file, and a fresh checkout has none.
func (j *job) coqProjectFile(first source, mapped bool) (*tree.File, error) {
	if list := j.coqList(); list != nil {
		return list, nil
	}
	names := []string{"_RocqProject", "_CoqProject"}
	file, err := j.projectFile(first, names...)
	if err != nil && mapped && !slices.ContainsFunc(j.project.Files(), func(file string) bool {
		return slices.Contains(names, path.Base(file)) && tree.Within(path.Dir(file), first.name)
	}) {
		return nil, nil
	}
	return file, err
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
			p.flags = append(p.flags, buildfile.SplitQuoted(words[i+1], '\'')...)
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
