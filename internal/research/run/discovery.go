package run

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/token"
)

func (r *Run) readScope() {
	doc := r.require(ScopeFile)
	if doc == nil {
		return
	}
	f := r.fieldsOf(doc)
	r.Scope = &Scope{Doc: doc,
		Target: f.text("target"), Verdict: f.text("verdict"),
		Reason: f.text("verdict_reason"), Identity: f.text("resolved_identity"),
		SuiteProducts: doc.numberOf(f.text("suite_product_count")), AwaitingUser: f.flag("awaiting_user"),
	}
	if !r.Scope.Verdict.Set {
		r.problem(doc.Top(), "the frontmatter gives no verdict")
	}
}

func (r *Run) readPlan() {
	doc := r.require(PlanFile)
	if doc == nil {
		return
	}
	f := r.fieldsOf(doc)
	r.Plan = &Plan{Doc: doc,
		Target: f.text("target"),
		Source: f.access("source"), Runtime: f.access("runtime"), Auth: f.access("auth"), Presence: f.access("presence"),
	}
	if f.Get("access_grade") == nil {
		r.problem(doc.Top(), "the frontmatter gives no access_grade")
	}
	tables := doc.current(isDimensionTable)
	if named := slices.DeleteFunc(slices.Clone(tables), func(t *Table) bool { return !t.Section.Under("dimension availability") }); len(named) > 0 {
		tables = named
	}
	for _, table := range tables {
		for _, row := range table.Rows {
			if row.filled() > 1 {
				r.addPlanRow(row)
			}
		}
	}
	if r.Plan.Rows == nil {
		r.problem(doc.Top(), "found no availability table, with the columns Dimension and Status")
	}
}

func isDimensionTable(t *Table) bool {
	return t.Column("dimension", "dim") >= 0 && t.Column("status", "availability", "available") >= 0
}

func (r *Run) addPlanRow(row *Row) {
	p := &PlanRow{Row: row, Dimension: r.dimensionIn(row.Under("dimension", "dim").Text),
		StatusCell: row.Under("status", "availability", "available"), MethodCell: row.Under("planned method", "method", "plan")}
	if r.Plan.Row(p.Dimension) != nil {
		return
	}
	text := p.StatusCell.Text
	switch p.Status = statusOf(text); p.Status {
	case "":
		p.Status = [...]Status{Unmarked: "", Yes: Available, Partly: Partial, No: Absent}[markOf(text)]
	case Complete:
		p.Status = Available
	case Available, Partial, Absent, Folded, Blocked:
	}
	if p.Status == "" {
		r.problem(p.StatusCell.Place, "the status of %s is none of available, partial, absent and folded", p.Dimension)
	}
	if p.Methods = r.methodsIn(strings.Join(p.MethodCell.Code, " ")); p.Methods == nil {
		p.Methods = r.methodsIn(p.MethodCell.Text)
	}
	p.Method = firstOf(p.Methods)
	r.Plan.Rows = append(r.Plan.Rows, p)
}

// Row gives the row of a dimension, by its full name, or nil. The plan may be nil.
func (p *Plan) Row(dimension string) *PlanRow {
	if p != nil {
		for _, row := range p.Rows {
			if row.Dimension == dimension {
				return row
			}
		}
	}
	return nil
}

// access reads one axis of access_grade: a map, or just its value.
func (f fields) access(axis string) Access {
	var field *markdown.Field
	if grades := f.Get("access_grade"); grades != nil {
		field = grades.Fields.Get(axis)
	}
	access := Access{Axis: axis}
	if field != nil && field.Fields != nil {
		access.Evidence = field.Fields.Value("evidence")
		field = field.Fields.Get("value")
	}
	access.Value = f.doc.valueOf(field)
	access.Text = firstOf(slugsOf(access.Text))
	return access
}

// accessTokens finds the first axis:value token of each axis in a text.
func accessTokens(at Value) (tokens []Access) {
	text := strings.ToLower(at.Text)
	for _, axis := range []string{"source", "runtime", "auth", "presence"} {
		before, rest, found := strings.Cut(text, axis+":")
		if value := firstOf(slugsOf(rest)); found && value != "" && strings.TrimRightFunc(before, token.LetterOrDigit) == before {
			tokens = append(tokens, Access{Axis: axis, Value: Value{Place: at.Place, Set: true, Text: value}})
		}
	}
	return tokens
}

func (r *Run) readReadme() {
	doc := r.require(ReadmeFile)
	if doc == nil {
		return
	}
	r.Readme = &Readme{Doc: doc}
	for _, block := range doc.Blocks {
		if tokens := accessTokens(Value{Place: doc.PlaceOf(block), Text: TextOf(block)}); len(tokens) > max(1, len(r.Readme.Access)) {
			r.Readme.Access = tokens
		}
	}
	tables := doc.current(isDimensionTable)
	if tables == nil {
		tables = doc.current(func(t *Table) bool { return t.Column("dimension", "dim") >= 0 })
	}
	for _, table := range tables {
		if r.Readme.Table == nil {
			r.Readme.Table = table
		}
		for _, row := range table.Rows {
			r.addReadmeRow(row)
		}
	}
}

// addReadmeRow adds a row once for each dimension that it names.
func (r *Run) addReadmeRow(row *Row) {
	name := row.Under("dimension", "dim")
	if name.Blank() {
		return
	}
	names := []string{r.dimensionIn(name.Text)}
	for _, slug := range slugsOf(bareName(name.Text)) {
		if d, known := r.Settings.Dimension(slug); known && !slices.Contains(names, d.Name) {
			names = append(names, d.Name)
		}
	}
	status, band := row.Under("status"), row.Under("confidence", "conf", "band")
	for _, name := range names {
		r.Readme.Rows = append(r.Readme.Rows, &ReadmeRow{Row: row, Dimension: name,
			Status: statusOf(status.Text), Band: BandOf(band.Text)})
	}
}
