package buildfile

import (
	"path"
	"strings"
)

// CoqListed gives the sources, and the folders of sources, that a project file in dir lists.
func CoqListed(dir, text string) (listed []string) {
	words := CoqWords(text)
	for i := 0; i < len(words); i++ {
		switch word := words[i]; {
		case word == "-Q" || word == "-R" || i+1 < len(words) && words[i+1] == "=":
			i += 2
		case word == "-I" || word == "-arg" || word == "-o" || word == "-f" || word == "-docroot" || word == "-native-compiler" || word == "-generate-meta-for-package":
			i++
		case !strings.HasPrefix(word, "-") && (path.Ext(word) == ".v" || path.Ext(path.Clean(word)) == "" || word == "."):
			listed = append(listed, path.Join(dir, word))
		}
	}
	return listed
}

// CoqWords splits a project file into words, without its comments.
func CoqWords(text string) []string {
	var words []string
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		words = append(words, SplitQuoted(line, '"')...)
	}
	return words
}

// SplitQuoted splits text at spaces, except between quotes.
func SplitQuoted(text string, quote rune) []string {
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
