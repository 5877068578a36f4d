package match

// longestName is the most bytes in a name. What is longer is a digest or encoded data.
const longestName = 100

// folded gives each byte of a name as the hash takes it: 0 if it ends one, and 1 if it is left out.
var folded = [256]byte{
	'_': 1, '0': '0', '1': '1', '2': '2', '3': '3', '4': '4', '5': '5', '6': '6', '7': '7', '8': '8', '9': '9',
	'a': 'a', 'b': 'b', 'c': 'c', 'd': 'd', 'e': 'e', 'f': 'f', 'g': 'g', 'h': 'h', 'i': 'i', 'j': 'j', 'k': 'k', 'l': 'l', 'm': 'm',
	'n': 'n', 'o': 'o', 'p': 'p', 'q': 'q', 'r': 'r', 's': 's', 't': 't', 'u': 'u', 'v': 'v', 'w': 'w', 'x': 'x', 'y': 'y', 'z': 'z',
	'A': 'a', 'B': 'b', 'C': 'c', 'D': 'd', 'E': 'e', 'F': 'f', 'G': 'g', 'H': 'h', 'I': 'i', 'J': 'j', 'K': 'k', 'L': 'l', 'M': 'm',
	'N': 'n', 'O': 'o', 'P': 'p', 'Q': 'q', 'R': 'r', 'S': 's', 'T': 't', 'U': 'u', 'V': 'v', 'W': 'w', 'X': 'x', 'Y': 'y', 'Z': 'z',
}

// mix is FNV-1a's step.
func mix(hash uint64, c byte) uint64 { return (hash ^ uint64(c)) * 0x100000001b3 }

const firstHash = 0xcbf29ce484222325

// hashOf is the same for all styles of a name. A dot counts, so that a file's name is not the name that its letters spell.
func hashOf[T string | []byte](name T) uint64 {
	hash := uint64(firstHash)
	for i := range len(name) {
		if c := folded[name[i]]; c > 1 {
			hash = mix(hash, c)
		} else if name[i] == '.' {
			hash = mix(hash, '.')
		}
	}
	return hash
}

// namesInRun visits each word of a run, each chain of words with hyphens, and each of those with a file's ending.
// It reports whether the last word is one that opens a declaration.
func namesInRun(text []byte, from, to int, visit func(name []byte, hash uint64, isFirst bool)) bool {
	var name []byte
	chain := -1 // where the chain in hand starts
	for at := from; at < to; at++ {
		if folded[text[at]] == 0 {
			continue
		}
		start, hash := at, uint64(firstHash)
		for ; at < len(text) && folded[text[at]] != 0; at++ {
			if c := folded[text[at]]; c > 1 {
				hash = mix(hash, c)
			}
		}
		name = text[start:at]
		if isSought(name) {
			visit(name, hash, start <= from+1)
			if start > 0 && text[start-1] == '\\' && len(name) > 2 && !isDigit(name[0]) { // the n of a line end in a string
				visit(name[1:], hashOf(name[1:]), false)
			}
		}
		if at < to && text[at] == '-' {
			if chain < 0 {
				chain = start
			}
			continue
		}
		if chain >= 0 {
			if start, chain = chain, -1; at-start <= longestName {
				visit(text[start:at], hashOf(text[start:at]), false)
			}
		}
		if end := endingAt(text, at, to); end > at && end-start <= longestName {
			visit(text[start:end], hashOf(text[start:end]), false)
		}
	}
	return opensDeclaration(name)
}

func isSought(word []byte) bool {
	return len(word) > 1 && len(word) <= longestName && (!isDigit(word[0]) || isFigure(word))
}

// isFigure reports whether a word is a number of four or five digits, such as a port. Those are few, and rare enough to be sought like names.
func isFigure(word []byte) bool {
	digits := 0
	for _, c := range word {
		if digits += int(bit(isDigit(c))); !isDigit(c) && c != '_' {
			return false
		}
	}
	return digits == 4 || digits == 5
}

func opensDeclaration(word []byte) bool {
	switch string(word) {
	case "func", "function", "fn", "def", "class", "struct", "enum", "interface", "type", "trait", "const", "fun", "module", "object", "record", "protocol", "define":
		return true
	}
	return false
}

// endingAt returns where a file's ending stops, if one starts at an offset, and otherwise the offset.
func endingAt(text []byte, at, runEnd int) int {
	const longest = len(".jsonl")
	if at == runEnd || text[at] != '.' {
		return at
	}
	end := at + 1
	for end < len(text) && end-at <= longest && isLower(text[end]) {
		end++
	}
	if end-at > longest || end < len(text) && (folded[text[end]] != 0 || text[end] == '(') || typeOfEnding(string(text[at+1:end])) == Unknown {
		return at
	}
	return end
}
