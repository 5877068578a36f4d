package main

import (
	"crypto/ed25519"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/crypto/ssh"

	"github.com/assay-dev/assay/internal/memory/store"
)

var (
	documents   = &input{"documents", 500, writeDocuments}
	longPage    = &input{"sections of a document", 200, writeLongDocument}
	history     = &input{"commits", 30, writeHistory}
	pairRows    = &input{"pairs", 500, writePairs}
	savedPages  = &input{"saved pages", 100, func(s *site) { writeWebReport(s.dir, claimRows(s.size)) }}
	servedPages = &input{"served pages", 20, servePages}
	turns       = &input{"turns", 100, func(s *site) { writeSessions(s, 1, s.size) }}
	transcripts = &input{"sessions", 30, func(s *site) { writeSessions(s, s.size, 5) }}
	memories    = &input{"stored records", 1000, writeMemories}
	plainLog    = &input{"records of a plain log", 20_000, writePlainLog}
	chainedLog  = &input{"records of a journal", 3000, writeJournal}
	researchRun = &input{"kB of a run", 400, func(s *site) { s.writeRun(".", s.size) }}
	manyRuns    = &input{"runs", 3, writeRuns}
	proposals   = &input{"proposed changes", 50, writeProposals}
	approvers   = &input{"approvers", 50, func(s *site) { s.writeApprovers(s.size) }}
	goPackages  = &input{"Go packages", 20, writeGoPackages}
	scripts     = &input{"TypeScript files", 200, writeScripts}
	obligations = &input{"obligations", 10, writeProofs}
)

// example gives a path under this checkout's examples.
func example(name string) string { return filepath.Join(checkout(), "examples", name) }

var checkout = sync.OnceValue(func() string { return strings.TrimSpace(in("", "go", "list", "-m", "-f", "{{.Dir}}", module).output()) })

// title is a word that no other part has, with a capital.
func title(part int) string { return "W" + word(uint64(part + 1))[1:] }

func sourcePath(part int) string { return fmt.Sprintf("src/area%d/part%d.go", part/25, part) }
func documentPath(part int) string {
	return fmt.Sprintf("docs/%s/area%d/part%d.md", []string{"guide", "plans"}[part%2], part/25, part)
}

// source is some code, of which lines 3 and 6 to 11 are cited.
func source(part int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "package area\n\nconst Max%[1]sRetries = %[2]d\n\n// Load%[1]s reads the queue.\nfunc Load%[1]s(name string) error {\n"+
		"\tif name == \"\" {\n\t\treturn errors.New(\"the queue has no name\")\n\t}\n\treturn flush%[1]s(name)\n}\n", title(part), 3+part)
	for i := range 8 {
		fmt.Fprintf(&text, "\nfunc step%d%s(count int) int {\n\treturn count + %[1]d\n}\n", i, title(part))
	}
	return text.String()
}

// section tells of a part's code. One in twenty has a name that is nowhere.
func section(part int) string {
	text := fmt.Sprintf("## Part %[1]d\n\n`Load%[2]s` reads the queue and calls `flush%[2]s` (`%[3]s:6-11`).\n\n"+
		"- `Max%[2]sRetries` is %[4]d, in `%[3]s:3`.\n- An empty name gives \"the queue has no name\" (`part%[1]d.go`).\n\n"+
		"The rest of the work is done by `step3%[2]s()`, which nothing else needs to know about.\n\n", part, title(part), sourcePath(part), 3+part)
	if part%20 == 2 {
		text += fmt.Sprintf("The function `Load%sLazily()` handles the errors.\n\n", title(part))
	}
	return text
}

// shift moves the cited lines of a part.
func (s *site) shift(part int) {
	s.put(sourcePath(part), strings.Replace(readFile(s.path(sourcePath(part))), "\n", strings.Repeat("\n// More to come.", 20)+"\n", 1))
}

// writeParts commits code and what is said of it, and then moves the lines of every fifth part.
func (s *site) writeParts(tell func(part int)) {
	for part := range s.size {
		s.put(sourcePath(part), source(part))
		tell(part)
	}
	s.commit()
	for part := 0; part < s.size; part += 5 {
		s.shift(part)
	}
	s.commit()
	s.git("repack", "-adq")
	s.settle()
}

// writeDocuments makes a repository in which half of the documents are living, and half are records.
func writeDocuments(s *site) {
	s.writeParts(func(part int) { s.put(documentPath(part), "# Notes\n\n"+section(part)) })
}

func writeLongDocument(s *site) {
	s.put(documentPath(0), "# Notes\n\n")
	s.writeParts(func(part int) { appendFile(s.path(documentPath(0)), section(part)) })
}

// writeHistory adds a document in each commit, and moves the lines that an earlier one cites.
func writeHistory(s *site) {
	for part := range s.size {
		s.put(sourcePath(part), source(part))
		s.put(documentPath(part), "# Notes\n\n"+section(part))
		if part > 0 {
			s.shift(part - 1)
		}
		s.commit()
	}
	s.git("repack", "-adq")
	s.settle()
}

// claimRows gives claims with their evidence, as JSON. A tenth have a wrong figure.
func claimRows(n int) (rows []string) {
	g := newGenerator(shape{})
	for i := range n {
		fact := "The %s plant made %d engines in March 2019."
		rows = append(rows, fmt.Sprintf(`{"id":"%d","claim":%s,"evidence":%s}`, i, quote(fmt.Sprintf(fact, title(i), 1200+i+7*count(i%10 == 0))),
			quote(g.prose(200)+".\n"+fmt.Sprintf(fact, title(i), 1200+i)+"\n"+g.prose(200)+".")))
	}
	return rows
}

func writePairs(s *site) { s.put("pairs.jsonl", strings.Join(claimRows(s.size), "\n")) }

// servePages writes a report that cites pages of a server on this machine.
func servePages(s *site) {
	page := "<!doctype html><body><p>" + newGenerator(shape{}).prose(2000)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/robots.txt" {
			http.NotFound(w, r)
			return
		}
		fmt.Fprint(w, page, " ", r.URL.Path[1:])
	}))
	s.cleanup = append(s.cleanup, server.Close)
	for i := range s.size {
		appendFile(s.path("report.md"), fmt.Sprintf("The plant made %d engines ([source](%s/page%[1]d)).\n\n", i, server.URL))
	}
}

func writeSessions(s *site, sessions, turns int) {
	s.put("README.md", "# Notes\n")
	for i := range sessions {
		a := &agent{name: fmt.Sprint("session", i), transcript: s.path(fmt.Sprint("session", i, ".jsonl")), repo: s.dir, document: s.path("README.md"), turns: i * turns}
		for range turns {
			a.record()
		}
	}
}

var shaPattern = regexp.MustCompile(`\b[0-9a-f]{64}\b`)

func writeMemories(s *site) {
	s.put(sourceFile, sourceLine+"\n")
	fill(store.Place{Root: s.dir, Project: "default"}, s.size)
	s.sha = shaPattern.FindString(s.run("mem", "list", "-n", "1", "--format", "json").output())
}

const logFile = "log.jsonl"

func writePlainLog(s *site) {
	check(os.Rename(s.path(memLogs{s.bench, s.dir}.plainLog(shape{name: "plain", records: s.size, faultEvery: 1000})), s.path(logFile)))
}

func writeJournal(s *site) {
	_, name := memLogs{s.bench, s.dir}.chainedLog(shape{name: "chained", records: s.size})
	check(os.Rename(s.path(name), s.path(logFile)))
	check(os.RemoveAll(s.path(store.Folder)))
	for line := range strings.Lines(readFile(s.path(logFile))) {
		if record := decode[struct{ Kind, SHA string }](line); record.Kind == "evidence" {
			s.sha = record.SHA
			break
		}
	}
	s.after("journal", "keygen", "journal.key")
}

// writeRun grows the example to some kilobytes, and gives it a defect that no built-in fix clears.
func (s *site) writeRun(dir string, kilobytes int) {
	grow(example("research-run"), s.path(dir), 1000*kilobytes, strings.NewReplacer())
	plantDefect(s.path(dir))
	s.put("assay.toml", "")
}

func writeRuns(s *site) {
	for i := range s.size {
		dir := fmt.Sprint("run", i)
		s.writeRun(dir, 0)
		s.put(dir+"/00-scope-verdict.md", strings.Replace(readFile(s.path(dir+"/00-scope-verdict.md")), "target: fernbook", "target: "+title(i), 1))
	}
}

// writeKey writes an SSH key pair, and gives its line in a list of approvers.
func (s *site) writeKey(name string) string {
	public, private, err := ed25519.GenerateKey(nil)
	check(err)
	line := string(ssh.MarshalAuthorizedKey(must(ssh.NewPublicKey(public))))
	s.put("keys/"+name+".pub", line)
	check(os.WriteFile(s.path("keys/"+name), pem.EncodeToMemory(must(ssh.MarshalPrivateKey(private, ""))), 0o600))
	return name + "@example.com " + line
}

const approverKey = "keys/lead0"

func (s *site) writeApprovers(n int) {
	var lines strings.Builder
	for i := range n {
		lines.WriteString(s.writeKey(fmt.Sprint("lead", i)))
	}
	s.writeKey("newcomer")
	s.put(".assay/allowed_signers", lines.String())
	s.put("assay.toml", "")
}

func writeProposals(s *site) {
	const head = "---\nstatus: PROPOSED\nawaiting_approval: true\nproposed_by: bot@example.com\n---\n\n## Harness-change proposals\n\n" +
		"| # | Sev | Kind | Finding + anchor | Proposed fix | Target file |\n| --- | --- | --- | --- | --- | --- |\n"
	var table, patches strings.Builder
	for i := 1; i <= s.size; i++ {
		target := fmt.Sprintf(".claude/rules/rule%d.md", i)
		s.put(target, "1. Collect.\n2. Summarise.\n")
		fmt.Fprintf(&table, "| H%d | med | additive | A catalog went unnoticed | List the catalogs | %s |\n", i, target)
		fmt.Fprintf(&patches, "\n### H%d\n\n```diff\n@@ -1,2 +1,3 @@\n 1. Collect.\n 2. Summarise.\n+3. List the catalogs.\n```\n", i)
	}
	s.put("run/05-self-correction-proposal.md", head+table.String()+patches.String())
	s.writeApprovers(1)
}

func writeGoPackages(s *site) {
	s.put("go.mod", "module example.com/ledger\n\ngo 1.23\n")
	text := readFile(example("determinism/payout.go"))
	for i := range s.size {
		s.put(fmt.Sprintf("payout%d/payout.go", i), text)
	}
}

func writeScripts(s *site) {
	for i := range s.size {
		s.put(fmt.Sprintf("fees%d.ts", i), fmt.Sprintf("//assay:deterministic\nimport { fee%d } from './fees%[1]d';\n\n"+
			"export function fee%d(amounts: number[]): number {\n  let total = %s;\n%s  return total + fee%[1]d([]);\n}\n",
			i/2, i, []string{"0", "Date.now()"}[count(i%10 == 9)], strings.Repeat("  for (const amount of amounts) {\n    total += amount * 2;\n  }\n", 30)))
	}
}

// writeProofs commits a project with an invariant, an obligation for Z3 and a trust site for each of its size, and a receipt.
func writeProofs(s *site) {
	s.writeApprovers(1)
	s.put("assay.toml", "[[proof.verifier]]\nname = \"order\"\nkind = \"z3\"\nfiles = [\"order.smt2\"]\n")
	var script, invariants strings.Builder
	for i := 1; i <= s.size; i++ {
		fmt.Fprintf(&script, "(echo \"obligation order.above%d\")(push 1)(assert (not (< a (+ a %[1]d))))(check-sat)(pop 1)\n", i)
		fmt.Fprintf(&invariants, "\n[[invariant]]\nid = \"I%d\"\nstatement = \"Adding %[1]d gives more.\"\ndischarged = [\"order.above%[1]d\"]\nassumes = [\"V1\"]\ntested = [\"add %[1]d\"]\n", i)
		s.put(fmt.Sprintf("src/vault%d.dfy", i), strings.Replace(readFile(example("vault/src/vault.dfy")), "Vault", fmt.Sprint("Vault", i), 1))
	}
	s.put("order.smt2", "(declare-const a Int)\n"+script.String())
	s.after("proof", "init")
	appendFile(s.path("docs/verification-ratio.toml"), invariants.String())
	s.after("proof", "run").after("proof", "baseline", "--reason", "the first proofs", "--by", "author@example.com")
	s.commit()
	s.settle()
}
