package mask

import "sync"

// A keyword is a lower-case string of three bytes or more that is worth a
// closer look: by its reader if it has one, or else by a shape's pattern.
type keyword struct {
	word  string
	read  func(s *scanner, at int)
	shape int
	next  uint16 // the next keyword in the same bucket
}

// A keywordIndex finds keywords by a hash of their first three bytes. Unlike
// an automaton, it is built in microseconds.
type keywordIndex struct {
	buckets  [1 << bucketBits]uint16 // zero is an empty bucket
	keywords []keyword
}

const bucketBits = 14

var keywords = sync.OnceValue(func() *keywordIndex {
	index := &keywordIndex{keywords: make([]keyword, 1, 2*len(shapes))}
	reader := func(read func(*scanner, int), words ...string) {
		for _, word := range words {
			index.add(keyword{word: word, read: read})
		}
	}
	reader((*scanner).readNamed, "key", "token", "secret", "pass", "pwd", "auth", "credential",
		"cookie", "sess", "sid", "sig", "jwt", "hmac", "code=")
	reader((*scanner).readScheme, "bearer", "basic")
	reader((*scanner).readPair, "value")
	reader((*scanner).readURLPassword, "://", `:\/\/`)
	reader((*scanner).readCurlFlag, " -u", " --user", " -b ")
	reader((*scanner).readPrefixed, "sk-", "sk_", "whsec_", "ghp_", "github_pat_", "xoxb-", "xoxp-")
	reader((*scanner).readPEM, "private key")
	reader((*scanner).readMarker, "redacted")
	for i := range shapes {
		for _, word := range shapes[i].keywords {
			index.add(keyword{word: word, shape: i})
		}
	}
	return index
})

func (x *keywordIndex) add(k keyword) {
	head := &x.buckets[bucket(uint32(k.word[0])<<16|uint32(k.word[1])<<8|uint32(k.word[2]))]
	k.next, *head = *head, uint16(len(x.keywords))
	x.keywords = append(x.keywords, k)
}

// bucket hashes the low three bytes, whatever their case.
func bucket(last uint32) uint32 { return (last&0xffffff | 0x202020) * 0x9e3779b1 >> (32 - bucketBits) }

// visit calls found for every keyword in text, in order of position.
func (x *keywordIndex) visit(text string, found func(k *keyword, at int)) {
	var last uint32
	for i := range len(text) {
		last = last<<8 | uint32(text[i])
		for n := x.buckets[bucket(last)]; n != 0 && i >= 2; n = x.keywords[n].next {
			if k := &x.keywords[n]; hasPrefixFold(text[i-2:], k.word) {
				found(k, i-2)
			}
		}
	}
}

// isPlain reports whether a text surely holds no secret: it has no keyword, and no byte with which an escape,
// a table or a password's place is made. It allocates nothing, since a report can have millions of short texts.
func isPlain(text string) bool {
	index, last := keywords(), uint32(0)
	for i := range len(text) {
		switch text[i] {
		case '\\', '&', 0x1b, '^', '|', '\n', '@', '=':
			return false
		}
		last = last<<8 | uint32(text[i])
		for n := index.buckets[bucket(last)]; n != 0 && i >= 2; n = index.keywords[n].next {
			if hasPrefixFold(text[i-2:], index.keywords[n].word) {
				return false
			}
		}
	}
	return true
}
