package refs

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/token"
	"github.com/assay-dev/assay/internal/web/address"
)

var (
	// It gives the link as its source.
	attributes = memo.Regexp(`(?i)\b(?:according to|as (?:reported|stated|documented|noted|shown) (?:by|in|on|at)|(?:documented|stated|confirmed) at|explains that|mentions that|says|(?:docs|authors|they) say|said|states|stated|writes|wrote|reported|reports that|confirms|confirmed|found that|finds that|shows that|notes that|` +
		`(?:i|we)(?:'ve| have)? (?:read|fetched|checked|opened|consulted|reviewed|verified)|per (?:the|https?))\b`)
	// It only tells where to read on.
	pointsOn = memo.Regexp(`(?i)^\W*(?:see|refer to|consult|read more|learn more|more (?:at|in|on|info)|for (?:more|further|full|details|a full))\b|^\W*(?:详见|参见|参考)`)
	// It speaks of a text, so that a bare URL in it is no endpoint or clone address.
	ofText = memo.Regexp(`(?i)\b(?:see|docs?|documentation|page|article|study|paper|report|post|thread|source|spec|guide|changelog|notes)\b`)
	// It tells the reader what to do at the page.
	instructs = memo.Regexp(`(?i)^\W*(?:then |please |you can )?(?:go|open|visit|create|install|download|run|use|set|add|get|click|sign|log|follow|check|read|try|requires?|needs?)\b`)
	// It admits that the page was not read.
	disowns = memo.Regexp(`(?i)\b(?:(?:could|can|did|have|has|was|were)(?: ?not|n['’]?t)|unable to|failed to|never|not been) (?:\w+ ){0,3}?(?:fetch|access|read|open|load|reach|retriev|verif|check|confirm|visit)|` +
		`\b(?:is|was) (?:dead|broken|gone|down|blocked|unreachable|paywalled|behind a)\b|\bunverified\b|\bfrom memory\b|\b(?:returned|returns|answered|gave|with|got) (?:an? )?(?:HTTP |status )?(?:40[0-9]|410|429|50[0-9])\b|\b(?:fetch|request) (?:\S+ ){0,3}?(?:failed|timed out|was (?:blocked|refused|denied))`)
	// It goes on about the page that the sentence before has named.
	goesOn = memo.Regexp(`(?i)^(?:it|its \w+|they|he|she|th(?:e|at|is) (?:page|article|post|author|authors|study|paper|report|docs?|documentation|thread|source))\b`)
)

func (r *Report) readClaims(passages []*passage) {
	var all [][]*Claim
	firm := false
	for i, p := range passages {
		p.cut()
		claims := p.claims()
		// A line that is only a citation is that of the paragraph above.
		if len(claims) == 1 && claims[0].isEmpty() && i > 0 && len(all[i-1]) > 0 && p.block.Kind == markdown.Paragraph && passages[i-1].block.Kind == markdown.Paragraph &&
			p.block.Index-passages[i-1].block.Index <= 1 && claims[0].Tie == Firm {
			all[i-1][len(all[i-1])-1].absorb(claims[0])
			claims = nil
		}
		all = append(all, claims)
		firm = firm || slices.ContainsFunc(claims, func(c *Claim) bool { return c.Tie == Firm })
	}
	leads := map[*markdown.Block]*Claim{}
	for i, claims := range all {
		if len(claims) == 0 {
			continue
		}
		block := passages[i].block
		lead := leads[block.Lead]
		if block.Quoted && lead == nil && i > 0 {
			lead = leads[passages[i-1].block]
		}
		share(claims, lead, block)
		if last := claims[len(claims)-1]; last.Tie == Firm && (strings.HasSuffix(last.Text, ":") || strings.HasSuffix(last.Text, "：")) {
			leads[block] = last
		}
		for _, c := range claims {
			switch {
			case len(c.Citations) > 0:
				r.Claims = append(r.Claims, c)
			case firm && c.states():
				r.Uncited++
			}
		}
	}
}

// claims gives every sentence, with the citations that stand in it.
func (p *passage) claims() (claims []*Claim) {
	marks, sentences := p.marks, p.sentences()
	for i, s := range sentences {
		text := strings.TrimLeft(p.text[s.Start:s.End], " \n")
		c := &Claim{Text: strings.TrimRight(text, " \n|"), passage: p, start: s.End - len(text)}
		n := 0
		for n < len(marks) && (marks[n].at < s.End || marks[n].at == s.End && !strings.HasSuffix(p.text[:s.End], " |") || i == len(sentences)-1) {
			n++
		}
		c.tie(marks[:n])
		marks = marks[n:]
		switch {
		case !c.isEmpty() || len(claims) == 0:
			claims = append(claims, c)
		case c.Tie == Firm && p.block.Kind == markdown.Row:
			// A cell of citations is for its whole row.
			row := &Claim{Text: strings.TrimRight(p.text[:s.Start], " |"), passage: p}
			for _, cell := range append(claims, c) {
				row.absorb(cell)
			}
			claims = []*Claim{row}
		case len(c.Citations) > 0:
			claims[len(claims)-1].absorb(c)
		}
	}
	return claims
}

func (c *Claim) absorb(other *Claim) {
	if other.Tie > c.Tie && !other.Running {
		c.Citations, c.Running = nil, false
	}
	c.Citations, c.Tie = append(c.Citations, other.Citations...), max(c.Tie, other.Tie)
}

func (c *Claim) isEmpty() bool {
	if len(c.Text) > 24 {
		return false
	}
	words := token.LowerWords(c.Text)
	return len(words) == 0 || len(words) == 1 && slices.Contains([]string{"source", "sources", "see", "ref", "refs", "来源"}, words[0])
}

// tie gives a sentence the citations of its marks. Beside those that are given as sources, a link in its words is none.
func (c *Claim) tie(marks []mark) {
	var links []Citation
	words, deep, labelled := c.Text, false, false
	for _, m := range marks {
		if m.form != running {
			c.Citations = append(c.Citations, m.citations...)
			continue
		}
		links = append(links, m.citations...)
		words = strings.Replace(words, plainBlanks(c.passage.block.Text[m.Start:m.End]), "https://link", 1)
		labelled = labelled || !address.IsWeb(c.passage.block.Text[m.Start:m.End])
		url := m.citations[0].Source.URL
		deep = deep || !address.IsHome(url) && !address.IsLocal(url) && !address.IsPlaceholder(url)
	}
	switch c.Running = len(c.Citations) == 0; {
	case !c.Running:
		c.Tie = Firm
		// A term or a title with its link makes no claim.
		if !slices.ContainsFunc(marks, func(m mark) bool { return m.form == numbered }) && !c.isEmpty() && c.isShort() || pointsOn().MatchString(c.Text) {
			c.Tie = Passing
		}
	case !deep:
		c.Citations = links
	case attributes().MatchString(words):
		c.Citations, c.Tie = links, Firm
	case hasFigure(words) && (labelled || ofText().MatchString(words)) && !instructs().MatchString(words) && !codeHost().MatchString(address.Key(links[0].Source.URL)):
		c.Citations, c.Tie = links, Figured
	default:
		c.Citations = links
	}
	c.Disowned = c.Tie > Passing && mayDisown(c.Text) && disowns().MatchString(words)
}

// mayDisown spares nearly every sentence the pattern. Only a writer who speaks of their own reading admits anything.
func mayDisown(text string) bool {
	return slices.ContainsFunc(token.LowerWords(text), func(word string) bool {
		return slices.Contains([]string{"i", "my", "fetch", "fetched", "fetching", "unverified", "memory", "https", "http", "page", "link", "url"}, word)
	})
}

func (c *Claim) isShort() bool {
	const fewestWords = 4
	return len(strings.Fields(c.Text)) < fewestWords && !strings.ContainsAny(c.Text, "。，") && !hasFigure(c.Text)
}

// hasFigure reports whether a text quotes, or has a date or a number that is no version.
func hasFigure(text string) bool {
	return strings.ContainsAny(text, `0123456789"“`) && slices.ContainsFunc(token.Extract(text), func(t token.Token) bool {
		return !t.Weak && (t.Kind == token.Quotation || t.Kind == token.Date || t.Kind == token.Number && (t.HasUnit() || t.IsPlainNumber()))
	})
}

// states reports whether a sentence has something that a source could bear out.
func (c *Claim) states() bool {
	const fewestWords = 5
	kind := c.passage.block.Kind
	return kind != markdown.Heading && kind != markdown.HeaderRow && !strings.HasSuffix(c.Text, "?") && !strings.HasSuffix(c.Text, ":") &&
		(strings.Count(c.Text, " ") >= fewestWords-1 || strings.HasSuffix(c.Text, "。")) && len(token.Extract(c.Text)) > 0
}

// share lends citations to the sentences that have none: those at the end of a paragraph to all of it,
// those of a line that ends in a colon to what it introduces, and a link to what is said of its page next.
func share(claims []*Claim, lead *Claim, block *markdown.Block) {
	cited := func(c *Claim) bool { return len(c.Citations) > 0 }
	first, last := slices.IndexFunc(claims, cited), claims[len(claims)-1]
	for i, c := range claims {
		var lender *Claim
		switch {
		case cited(c) || block.Kind == markdown.Heading:
		case i > 0 && cited(claims[i-1]) && claims[i-1].Running && goesOn().MatchString(c.Text):
			if lender = claims[i-1]; attributes().MatchString(c.Text) && !lender.Disowned {
				c.Citations, c.Tie, c.Borrowed = lender.Citations, Firm, true
				lender.Tie = Firm
				continue
			}
		case first == len(claims)-1 && last.Tie == Firm && block.Kind != markdown.Row:
			lender = last
		case first < 0:
			lender = lead
		}
		if lender != nil && lender.Tie > Passing && (c.states() || hasFigure(c.Text) || block.Quoted) {
			c.Citations, c.Tie, c.Borrowed = lender.Citations, Shared, true
		}
	}
}
