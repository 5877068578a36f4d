package token

// A Shortfall is what a text lacks of a claim's content words.
type Shortfall struct {
	Words   int      // distinct ones in the claim
	Missing []string // as written, in the claim's order
	Names   int      // how many of those have a capital that no start of a sentence explains
}
