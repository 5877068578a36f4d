package cite

// A Verdict is what became of one citation.
type Verdict string

// The verdicts. Found says only that the key tokens are there, not that the claim is true.
const (
	Found       Verdict = "found"
	Moved       Verdict = "moved"
	TokenAbsent Verdict = "token-absent"
	MissingFile Verdict = "missing-file"
	Unchecked   Verdict = "unchecked"
)

func (v Verdict) failed() bool { return v != Found && v != Unchecked }

// A Basis is what a citation that was found rests on.
type Basis string

// The bases, strongest first.
const (
	BasisTokens Basis = "tokens" // key tokens of the claim are at the cited place
	BasisWords  Basis = "words"  // the place only shares words with the claim, or names with the text around it
	BasisJudge  Basis = "judge"  // a judge has quoted the passage that supports the claim
	BasisExists Basis = "exists" // the path exists, and nothing in it bears on the claim
)

// A Citation is one reference to a source, with its verdict.
type Citation struct {
	Path    string  `json:"path" path:"root"`
	Line    int     `json:"line"`
	Text    string  `json:"text" path:"name"` // as written
	Verdict Verdict `json:"verdict"`
	Basis   Basis   `json:"basis,omitempty"` // of Found
	Reason  string  `json:"reason"`

	Claim *Stated `json:"-"` // only with Options.Claims
}

// Stated is what a citation was given for, so that it can be followed from one version of a document to the next.
type Stated struct {
	Sentence string   // without citations, and with secrets masked
	Keys     []string // its key tokens
	File     string   // what the citation was taken to mean, from the root; "" if nothing
	Lines    int      // how many lines it cites; 0 for a whole file
	Pages    int      // how many web pages it cites
	Section  bool     // it cites a heading
	Commit   string   // what it was judged at; "" for the work tree
	Hedged   bool     // it is worded as a plan, an example or a denial
	Faulted  bool     // something else in its sentence, which it does not answer for, is false
	Vague    bool     // unchecked only because the file has nothing to confirm it by
}

// A cause is why a citation is unchecked. The phrases are fixed, so that reports can group by them.
type cause string

const (
	reasonPlanned     cause = "planned: the file or symbol is still to be written"
	reasonExample     cause = "an example or placeholder"
	reasonAbsence     cause = "the claim is that something is absent, or was removed"
	reasonNotClaimed  cause = "the text does not say that the token is in this file"
	reasonApproximate cause = "the line is given as approximate, and is near"
	reasonSubmodule   cause = "in a submodule"
	reasonOtherRepo   cause = "in another repository"
	reasonIgnored     cause = "ignored by git, and not here"
	reasonOutside     cause = "outside the root"
	reasonNowhere     cause = "no such file here, and nothing shows that there should be"
	reasonAmbiguous   cause = "several files have this name"
	reasonNoFile      cause = "a line number with no clear file"
	reasonUnconfirmed cause = "the file exists, but neither states nor contradicts the claim's tokens"
	reasonNoToken     cause = "no key token to look for at the cited lines"
	reasonNoCommit    cause = "the linked commit is not in this clone"
	reasonUnreadable  cause = "the cited file cannot be read as text"
	reasonSiteAddress cause = "an address on a site, not a file"
	reasonLibrary     cause = "a member of something that this project does not declare"
	reasonOnlyTold    cause = "only other documents have it, so it may be a term or a plan of theirs"
	reasonNotOurs     cause = "nothing shows that it is this project's"
	reasonPartlyRead  cause = "it may be in a file that could not be read"
	reasonShortened   cause = "it is short for a longer name"
	reasonJustRemoved cause = "the change that wrote the line removed it, and the text may tell of that"
)

const reasonLostCommit = "the commit that the document names is not in this clone, so its citations were judged against later files"
