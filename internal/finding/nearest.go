package finding

import "strings"

// Nearest returns the name that a mistyped word most likely stands for, or "".
// Either half of a name with a slash stands for the whole.
func Nearest(word string, names []string) string {
	word = strings.ToLower(word)
	// Past one slip in three letters a suggestion is noise.
	best, fewest := "", min(len(word)/3, 4)+1
	for _, name := range names {
		_, short, _ := strings.Cut(name, "/")
		for _, form := range []string{name, short, strings.TrimSuffix(name, "/*")} {
			if form == "*" || len(word) > len(form)+fewest {
				continue
			}
			if slips := editDistance(word, form); slips < fewest {
				best, fewest = name, slips
			}
		}
	}
	return best
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			replace := diagonal
			if a[i] != b[j] {
				replace++
			}
			diagonal, row[j+1] = row[j+1], min(replace, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
