package text

import "strings"

// commonest has the usual bytes of code and prose, from the commonest.
const commonest = " etrsnoiacl\ndpum.\"f,h()g/\tb-yv:w=;_x{}k"

// rarity ranks each byte. One that is not listed has the highest rank of all.
var rarity = func() (ranks [256]uint8) {
	for c := range ranks {
		ranks[c] = uint8(strings.IndexByte(commonest, byte(c)))
	}
	return ranks
}()

// Index is strings.Index for a long text. That stops at each of the needle's first byte, and this only at its rarest.
func Index(s, needle string) int {
	const short = 256
	if len(s) < short || len(needle) < 2 {
		return strings.Index(s, needle)
	}
	rarest, rank := 0, -1
	for i := range len(needle) {
		if r := int(rarity[needle[i]]); r > rank {
			rarest, rank = i, r
		}
	}
	last := len(s) - len(needle)
	for at, misses := 0, 0; at <= last; at++ {
		skip := strings.IndexByte(s[at+rarest:last+rarest+1], needle[rarest])
		if skip < 0 {
			break
		}
		if at += skip; s[at] == needle[0] && s[at:at+len(needle)] == needle {
			return at
		}
		if misses++; misses > short && 8*misses > at { // it is not rare here
			if i := strings.Index(s[at:], needle); i >= 0 {
				return at + i
			}
			break
		}
	}
	return -1
}
