package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// temp gives a path in the scratch folder.
func (b *bench) temp(names ...string) string {
	if b.scratch == "" {
		b.scratch = must(os.MkdirTemp("", "assay-bench-"))
	}
	return filepath.Join(b.scratch, filepath.Join(names...))
}

// copy puts a copy of a folder in the scratch folder, in place of any earlier one of that name.
func (b *bench) copy(from, name string) string {
	check(os.RemoveAll(b.temp(name)))
	check(os.CopyFS(b.temp(name), os.DirFS(from)))
	return b.temp(name)
}

// clone checks a repository out in the scratch folder.
func (b *bench) clone(repository, name string) string {
	in("", "git", "clone", "--quiet", "--shared", "--", repository, b.temp(name)).output()
	return b.temp(name)
}

// compile builds a Go program of one file.
func (b *bench) compile(name, source string) string {
	writeFile(b.temp(name+".go"), source)
	in(b.temp(), "go", "build", "-o", name+".exe", name+".go").output()
	return b.temp(name + ".exe")
}

func readFile(path string) string { return string(must(os.ReadFile(path))) }

func writeFile(path, text string) {
	check(os.MkdirAll(filepath.Dir(path), 0o755))
	check(os.WriteFile(path, []byte(text), 0o644))
}

func appendFile(path, text string) {
	file := must(os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644))
	must(file.WriteString(text))
	check(file.Close())
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// parseTSV gives the cells of the named columns, row by row. The first line is the header.
func parseTSV(text string, columns ...string) (rows [][]string) {
	var header []string
	for i, line := range strings.Split(strings.TrimPrefix(text, "\ufeff"), "\n") {
		cells := strings.Split(strings.TrimSuffix(line, "\r"), "\t")
		if i == 0 {
			header = cells
		} else if strings.TrimSpace(line) != "" {
			var row []string
			for _, name := range columns {
				at := slices.Index(header, name)
				require(at >= 0 && at < len(cells), "line %d of the labels has no column %s", i+1, name)
				row = append(row, cells[at])
			}
			rows = append(rows, row)
		}
	}
	require(len(rows) > 0, "the labels have no rows")
	return rows
}
