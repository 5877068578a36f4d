package page

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/read/shell"
	"github.com/assay-dev/assay/internal/read/transcript"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/web/address"
)

// A Session fills a library from a transcript, a record at a time.
type Session struct {
	*Library
	file    string // beside which its helpers and long outputs are kept; may be ""
	agent   transcript.Agent
	calls   map[string]transcript.Part
	helpers []string
	// coined has the URLs that the agent wrote before anything showed them. To read one back
	// from its own file, or from a hook's complaint, is not to retrieve it.
	coined map[string]bool
}

// NewSession starts on the transcript in a file.
func (l *Library) NewSession(file string) *Session {
	return &Session{Library: l, file: file, calls: map[string]transcript.Part{}, coined: map[string]bool{}}
}

// AddTranscript takes in a whole transcript.
func (l *Library) AddTranscript(file string, input io.Reader) error {
	s, records := l.NewSession(file), transcript.NewReader(input)
	for {
		record, err := records.Next()
		if errors.Is(err, io.EOF) {
			s.AddHelpers()
			return nil
		} else if err != nil {
			return err
		}
		s.Add(&record)
	}
}

// AddHelpers takes in the steps of the delegated agents that have been named since the last call.
func (s *Session) AddHelpers() {
	for done := map[string]bool{}; len(s.helpers) > 0; {
		name := transcript.FindHelper(s.agent, s.file, s.helpers[0])
		if s.helpers = s.helpers[1:]; name == "" || done[name] {
			continue
		}
		done[name] = true
		records, err := transcript.ReadHelper(s.agent, s.file, name, transcript.Position{})
		s.unlisted = s.unlisted || err != nil
		for i := range records {
			records[i].Delegated = true
			s.Add(&records[i])
		}
	}
}

// Add takes the next record.
func (s *Session) Add(record *transcript.Record) {
	if record.Agent != "" {
		s.agent, s.heard = record.Agent, true
	}
	s.unlisted = s.unlisted || record.Browsed || record.Unknown != "" || record.Problem != "" && !record.Unfinished
	for _, helper := range record.Helpers {
		s.helpers = append(s.helpers, helper.ID)
	}
	s.show(record.Relayed)
	s.show(record.Report)
	for _, part := range record.Parts {
		switch {
		case part.Kind == transcript.ToolCall:
			s.addCall(part)
		case part.Kind == transcript.ToolResult:
			if call, ok := s.calls[part.CallID]; ok {
				delete(s.calls, part.CallID)
				s.addResult(&call, &part)
			}
			s.show(part.Text)
		case record.Role == transcript.Assistant:
			s.coin(part.Text)
		case part.Kind == transcript.Summary:
			s.show(part.Text) // it may tell of pages that an earlier file holds
		case record.Delegated: // a task, in the words of the agent that gave it
		default:
			s.show(part.Text)
		}
	}
}

// keysIn gives the pages that a text names. In JSON a slash may be escaped.
func keysIn(text string) (keys []string) {
	for _, url := range urlsIn(text) {
		keys = append(keys, address.Key(url))
	}
	return keys
}

func urlsIn(text string) (urls []string) {
	text = strings.ReplaceAll(strings.ReplaceAll(text, `\/`, "/"), `\u0026`, "&")
	for at := range address.In(text) {
		urls = append(urls, address.Unescape(text[at.Start:at.End]))
	}
	for _, url := range address.Identifiers(text) {
		urls = append(urls, url)
	}
	return urls
}

func (s *Session) show(text string) {
	for _, key := range keysIn(text) {
		if !s.coined[key] {
			withoutQuery, _, _ := strings.Cut(key, "?")
			s.seen[key], s.seen[withoutQuery] = true, true
		}
	}
}

func (s *Session) coin(text string) {
	for _, key := range keysIn(text) {
		s.coined[key] = !s.seen[key]
	}
}

// A use is what a tool does on the web. Agents and servers name their tools as they like, so it is told by the words of the name.
type use uint8

const (
	offline use = iota
	searches
	fetches
)

func useOf(tool string) use {
	name := strings.ToLower(tool)
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
	}
	switch {
	case has("search") && (has("web", "google", "internet") || strings.HasPrefix(name, "mcp") || has("tavily", "exa", "brave", "bing")), has("perplexity"):
		return searches
	case has("fetch", "scrape", "crawl", "browse", "navigate", "url", "web", "extract"):
		return fetches
	}
	return offline
}

func (s *Session) addCall(call transcript.Part) {
	input, use := string(call.Input)+call.Text, useOf(call.Tool)
	if use == offline && !strings.Contains(input, "http") && !strings.Contains(input, "gh ") && !strings.Contains(call.Tool, "github") {
		return
	}
	s.coin(input)
	if s.calls[call.CallID] = call; call.NoResult {
		s.unlisted = s.unlisted || use == searches
		for _, key := range keysIn(input) {
			s.seen[key] = s.seen[key] || use == fetches || call.Action().Verb == transcript.Execute
		}
	}
}

func (s *Session) addResult(call, result *transcript.Part) {
	action := call.Action()
	out := result.Outcome(s.agent, action.Verb)
	if saved, ok := transcript.SavedOutput(s.file, result.Saved); ok {
		out.Output = saved
	}
	failed := out.Failed || out.Declined || out.Exit != nil && *out.Exit != 0
	switch use := useOf(call.Tool); {
	case action.Verb == transcript.Execute:
		s.addCommands(action.Text, out, failed)
	case action.Verb == transcript.Change, action.Verb == transcript.Delegate, action.Verb == transcript.Propose:
	case strings.Contains(call.Tool, "github"):
		s.seen[anyPageOf("github.com")] = true
	case use == searches && !failed:
		s.addSearch(out.Output)
	case use == fetches:
		s.addFetch(urlsIn(string(call.Input)+call.Text), out.Output, failed, result.ModelWords != "" || isCut(out.Output))
	}
}

func (s *Session) addSearch(output string) {
	// Gemini's links lead to pages that they do not name.
	s.unlisted = s.unlisted || strings.Contains(output, "grounding-api-redirect")
	if start := strings.TrimSpace(output); (strings.HasPrefix(start, "{") || strings.HasPrefix(start, "[")) && s.AddJSON(strings.NewReader(start)) == nil {
		return
	}
	// Which words are of which result cannot be told, so each gets all.
	shown := textPage(Snippet, output)
	for _, url := range urlsIn(output) {
		s.add(url, shown)
	}
}

var (
	failedStart = memo.Regexp(`(?i)^\W*(?:error\b|failed to|request failed|unable to (?:fetch|access|retrieve)|(?:i|claude code) (?:was|am|is) (?:unable|not able) to|(?:i )?(?:could ?not|couldn't|cannot|can't) (?:fetch|access|retrieve)|curl: \(\d|(?:HTTP\S* )?(?:40[0-9]|410|429|50[0-9]) (?:not|forb|unau|gone|too|bad|int|serv))`)
	errorStatus = memo.Regexp(`(?i)(?:status(?: code)?|HTTP\S*|error):? ([45]\d\d)\b`)
)

func (s *Session) addFetch(urls []string, output string, failed, partial bool) {
	start := output[:min(len(output), 300)]
	var p *Page
	switch {
	case failed || len(output) < 1000 && failedStart().MatchString(start):
		c := Content{Problem: Failed}
		if m := errorStatus().FindStringSubmatch(start); m != nil {
			status, _ := strconv.Atoi(m[1]) // three digits
			c.Detail = failure(status).Detail
		}
		p = known(Whole, c)
	// Claude Code leaves it to the model to follow a redirect to another host.
	case strings.HasPrefix(start, "REDIRECT DETECTED"):
		if named := urlsIn(output); len(named) > 1 {
			s.redirect(named[0], named[1])
			s.seen[address.Key(named[0])] = true
		}
		return
	case partial || len(urls) > 1:
		p = textPage(Digest, output)
	default:
		p = textPage(Whole, output)
	}
	for _, url := range urls {
		s.add(url, p)
	}
}

func isCut(output string) bool {
	return strings.Contains(output, "truncated") || strings.Contains(output, "Output too large")
}

// addCommands takes the output of curl or wget for the page, if nothing else can have written or filtered it.
func (s *Session) addCommands(line string, out transcript.Outcome, failed bool) {
	commands, err := shell.Parse(line, "")
	if err != nil {
		commands = []shell.Command{{Args: []string{"sh", line}}}
	}
	for _, c := range commands {
		if len(c.Args) == 0 {
			continue
		}
		urls := urlsIn(strings.Join(c.Args[1:], " "))
		switch program := c.Program(); {
		case slices.Contains([]string{"echo", "printf", "cat", "tee", "sed", "grep", "rg"}, program), program == "git" && slices.Contains(c.Args, "commit"):
		case (program == "curl" || program == "wget") && (len(commands) == 1 || !failed) && (failed || printsPage(c)):
			s.addFetch(urls, out.Output, failed, len(commands) > 1 || isCut(out.Output))
		default:
			for _, key := range keysIn(strings.Join(c.Args[1:], " ") + " " + c.Stdin) {
				s.seen[key] = true
			}
			if program == "gh" || program == "git" && strings.Contains(c.Text, "github.com") {
				s.seen[anyPageOf("github.com")] = true
			}
		}
	}
}

// printsPage reports whether curl or wget writes the body to its output.
func printsPage(c shell.Command) bool {
	if c.Program() == "wget" {
		return c.Sink == "" && (strings.Contains(c.Text, "O-") || strings.Contains(c.Text, "O -"))
	}
	return c.Sink == "" && !slices.ContainsFunc(c.Args, func(arg string) bool {
		return arg == "--output" || arg == "--head" || arg == "--remote-name" || len(arg) > 1 && arg[0] == '-' && arg[1] != '-' && strings.ContainsAny(arg, "oOI")
	})
}
