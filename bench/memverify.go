package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// The two ways to give DuckDB the log. The first is the plain one; the second skips the texts, and costs far less.
const (
	wholeRecords = `CREATE TEMP TABLE log AS SELECT * FROM read_json('%s', format = 'newline_delimited');`
	fourColumns  = `CREATE TEMP VIEW log AS SELECT * FROM read_json('%s', format = 'newline_delimited',
  columns = {kind: 'VARCHAR', sha: 'VARCHAR', level: 'VARCHAR', parents: 'VARCHAR[]'});`
)

const invariantsSQL = `
CREATE TEMP TABLE nodes AS
  SELECT kind, sha, coalesce(CAST(substr(level, 2) AS INTEGER), 0) AS level, parents
  FROM log
  WHERE kind IN ('evidence', 'memory');
CREATE TEMP TABLE edges AS
  SELECT e.sha, e.level, e.parent, p.level AS parent_level
  FROM (SELECT sha, level, unnest(parents) AS parent FROM nodes) e LEFT JOIN nodes p ON p.sha = e.parent;
SELECT (SELECT count(*) FROM nodes WHERE level = 1 AND sha NOT IN (SELECT sha FROM edges WHERE parent_level = 0)) AS "mem/orphan",
  (SELECT count(*) FROM edges WHERE parent_level IS NULL) AS "mem/dangling-parent",
  (SELECT count(*) FROM nodes WHERE level = 0 AND sha NOT IN (SELECT parent FROM edges)) AS "mem/uncited-evidence",
  (SELECT count(*) FROM edges WHERE parent_level <> level - 1) AS "mem/level-mismatch"`

// memLogs is a bench with a folder of generated logs.
type memLogs struct {
	*bench
	dir string
}

// memverify measures `assay mem verify` beside DuckDB, which runs invariants 1, 2, 3 and 6 as SQL.
// It needs about 4 GB of disk for each million records.
func memverify(b *bench) {
	records := b.flags.Int("records", 1_000_000, "put `N` records in a log")
	dir := b.flags.String("dir", "", "keep the logs in `FOLDER`, and use those that are there")
	only := b.flags.String("only", "plain,chained,reworded,memory,deep,scaling", "the `PARTS` to measure")
	b.parse()
	m, n := memLogs{b, cmp.Or(*dir, b.temp())}, *records
	// The usual log has a few faults, so that the counts of the two programs can be compared.
	usual := shape{name: "plain", records: n, faultEvery: 10_000}
	for part := range strings.SplitSeq(*only, ",") {
		switch part {
		case "plain":
			m.plain(usual)
		case "chained":
			m.project(shape{name: "copied", records: n})
		case "reworded":
			m.project(shape{name: "reworded", records: n, reworded: true})
		case "memory":
			m.memory(shape{name: "free-form-shas", records: n, freeForm: true})
			m.memory(shape{name: "a-third-found", records: n, uncited: true})
			m.memory(shape{name: "free-form-and-a-third-found", records: n, freeForm: true, uncited: true})
		case "deep":
			m.tenfold(shape{name: "deep", records: n / 10, deep: true})
		case "scaling":
			m.tenfold(usual)
		default:
			check(fmt.Errorf("there is no part %q", part))
		}
	}
}

func (m memLogs) verify(file string, args ...string) command {
	size := must(os.Stat(filepath.Join(m.dir, file))).Size()
	return m.assay(m.dir, "mem", "verify").with(args...).named("%s, %d MB", file, size/1e6).exitsUpTo(1)
}

func (m memLogs) duckdb(load, file string) command {
	return in(m.dir, "duckdb", "-json", "-c", fmt.Sprintf(load, file)+invariantsSQL)
}

// findingsByRule runs assay once, and makes sure that it read the whole log.
func findingsByRule(verify command, records int) map[string]int {
	mem := verify.report().Summary.Mem
	read := mem.Records["gate"] + mem.Records["evidence"] + mem.Records["memory"]
	require(read >= records, "assay read %d of %d records", read, records)
	return mem.Rules
}

func (m memLogs) plain(s shape) {
	file := m.plainLog(s)
	assay := m.verify(file, file)
	ours := findingsByRule(assay, s.records)
	for _, load := range []string{wholeRecords, fourColumns} {
		for rule, theirs := range decode[[1]map[string]int](m.duckdb(load, file).output())[0] {
			require(ours[rule] == theirs && theirs > 0, "%s: assay counts %d and DuckDB %d, and neither should count 0", rule, ours[rule], theirs)
		}
	}
	m.besideDuckDB(assay, file, 0.5)
}

func (m memLogs) project(s shape) {
	project, file := m.chainedLog(s)
	assay := m.verify(file, "--project", project, "--log")
	for rule, n := range findingsByRule(assay, s.records) {
		require(n == 0, "a clean project has %d findings of %s", n, rule)
	}
	m.besideDuckDB(assay, file, 0.8)
}

func (m memLogs) besideDuckDB(assay command, file string, limit float64) {
	costs := m.compare(assay, m.duckdb(wholeRecords, file).named("DuckDB, whole records"), m.duckdb(fourColumns, file).named("DuckDB, four columns"))
	m.atMost("CPU beside DuckDB, whole records", ratio(costs[0].cpu, costs[1].cpu), limit, "x")
	m.atMost("CPU beside DuckDB, four columns", ratio(costs[0].cpu, costs[2].cpu), limit, "x")
	m.peak(costs[0])
}

func (m memLogs) memory(s shape) {
	file := m.plainLog(s)
	m.peak(m.compare(m.verify(file, file, "--format", "json"))[0])
}

func (m memLogs) peak(c cost) { m.atMost("peak memory", float64(c.memory)/1e6, 200, " MB") }

func (m memLogs) tenfold(s shape) {
	small := m.plainLog(s)
	s.records *= 10
	large := m.plainLog(s)
	costs := m.compare(m.verify(large, large), m.verify(small, small))
	m.atMost("CPU for ten times the records", ratio(costs[0].cpu, costs[1].cpu), 11, "x")
	m.atMost("memory for ten times the records", ratio(costs[0].memory, costs[1].memory), 11, "x")
}
