package run

// Claims are the claims of the Evaluation rollups.
type Claims struct{}
