package match

import (
	"bytes"
	"slices"

	"github.com/assay-dev/assay/internal/read/own"
)

// Documents can be a third of a repository's text, and matter only for a name that the code lacks.
// So they are searched for the first few such names, and their own names are read only if more are asked for.
const mostSearches = 3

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
	sought := lettersOf(nil, []byte(name))
	var letters []byte
	for i, file := range n.files {
		if !isDocument(file) {
			continue
		}
		text := othersText(file, scanner.Read(file))
		if letters = lettersOf(letters, text); !bytes.Contains(letters, sought) {
			continue
		}
		names.read(text, inDocument, int32(i))
		if names.find(hash, inDocument).count > int32(len(documents)) {
			if documents = append(documents, file); len(documents) == keptDocuments {
				break
			}
		}
	}
	return documents
}

// lettersOf gives a text's letters, in lower case, and digits. It reuses a buffer.
func lettersOf(buffer, text []byte) []byte {
	buffer = slices.Grow(buffer[:0], len(text))[:len(text)]
	size := 0
	for _, c := range text {
		c = folded[c]
		buffer[size] = c
		size += int(bit(c > 1))
	}
	return buffer[:size]
}
