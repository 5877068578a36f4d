package match

import (
	"bytes"
	"slices"

	"github.com/assay-dev/assay/internal/read/own"
)

// Documents can be a third of a repository's text, and matter only for a name that the code lacks.
// So they are searched for the first such name, and their own names are read only if more are asked for.
// Where documents are small, opening them is most of either cost.
const mostSearches = 1

// Documents gives the first few documents that hold a name.
func (n *Names) Documents(name string) []string {
	hash := hashOf(name)
	return n.told.Of(hash, func() []string {
		if n.searches.Add(1) <= mostSearches {
			return n.searchDocuments(name, hash)
		}
		return n.paths(n.documents().firstFiles(hash, inDocument, keptDocuments))
	})
}

func isDocument(name string) bool { return Tells(name) && !own.IsState(name) }

// searchDocuments cuts into names only the documents that have the name's letters in a row.
func (n *Names) searchDocuments(name string, hash uint64) (documents []string) {
	names, scanner := &reader{table: newTable(1)}, n.tree.Scanner(MaxScanned)
	defer scanner.Close()
	sought := appendLetters(nil, []byte(name))
	for _, i := range n.telling {
		file := n.files[i]
		text := othersText(file, scanner.Read(file))
		if !hasLetters(text, sought) {
			continue
		}
		names.read(text, inDocument, i)
		if names.find(hash, inDocument).count > int32(len(documents)) {
			if documents = append(documents, file); len(documents) == keptDocuments {
				break
			}
		}
	}
	return documents
}

// hasLetters takes a text a piece at a time, since a log can be large.
func hasLetters(text, sought []byte) bool {
	const piece = 8 << 10
	letters := make([]byte, 0, 2*piece)
	for part := range slices.Chunk(text, piece) {
		carried := copy(letters, letters[max(0, len(letters)-len(sought)):])
		if letters = appendLetters(letters[:carried], part); bytes.Contains(letters, sought) {
			return true
		}
	}
	return false
}

// appendLetters adds a text's letters, in lower case, and digits.
func appendLetters(letters, text []byte) []byte {
	size := len(letters)
	letters = slices.Grow(letters, len(text))[:size+len(text)]
	for _, c := range text {
		c = folded[c]
		letters[size] = c
		size += int(bit(c > 1))
	}
	return letters[:size]
}
