package run

// A Lane is a group of dimensions that count as one source.
type Lane struct {
	Letter     string
	Dimensions []string // full names
	Line       int
}

// Lanes are those of one file, since letters differ between the files of a run.
type Lanes []Lane
