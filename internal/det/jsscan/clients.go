package jsscan

import (
	"slices"
	"strings"

	"github.com/assay-dev/assay/internal/sys/wordlist"
)

// This file finds the requests that are made through the client of a database or a web service.

const (
	// The clients of these surely talk to a server.
	clientPackages = "@prisma/client pg postgres mysql2 mongodb knex kysely drizzle-orm ioredis redis @upstash/redis @supabase/supabase-js convex " +
		"@planetscale/database @neondatabase/serverless @libsql/client stripe openai @anthropic-ai/sdk resend @slack/web-api"
	clientMakers = "drizzle knex Kysely Redis Cluster Stripe OpenAI AzureOpenAI Anthropic Resend neon connect createConnection createPool Pool"
	// databaseNames are what programs call such a client.
	databaseNames = "db prisma supabase convex redis knex"
)

// A client is what is known of a value that may make requests. The zero value is none.
type client struct {
	effect
	only string // if set, the one method that makes a request
}

// request records the call at a token of p, which is of a method of the value that ends at last.
func (c client) request(p *part, at, last int) {
	// Stripe's client checks a webhook's signature by itself.
	if m := p.module; c.rule != nil && m.property(last) != "webhooks" && (c.only == "" || c.only == m.property(last)) {
		m.record(p, at, m.spelling(at), c.effect)
	}
}

// useClient judges a call that is waited for, on a module's variable or on what a function returns.
func (g *graph) useClient(p *part, at int, t target) {
	m := p.module
	switch {
	case !m.isWaitedFor(at) || m.callee(at) == "":
	case !t.holdsFunction():
		g.heldClient(t.part, maxHops).request(p, at, at)
	case m.kind(at+1) == '(' && m.property(m.pair(at+1)) != "" && m.callee(m.pair(at+1)+2) != "":
		g.heldClient(t.part, maxHops).request(p, at, m.pair(at+1))
	}
}

// findRequests judges the calls that p waits for on its local variables.
func (g *graph) findRequests(p *part) {
	m := p.module
	for _, at := range p.mentions {
		if first := at - 2; m.kind(at-1) == '.' && m.isWaitedFor(first) && m.callee(first) != "" && len(m.lookup(first)) == 0 {
			g.clientAt(m, m.localValue(first), maxHops).request(p, first, first)
		}
	}
}

// localValue gives the first token of the value with which the local variable at i is declared, or -1.
func (s *scanner) localValue(i int) int {
	for _, at := range s.places[s.text(i)] {
		if at < i && wordlist.In(s.text(at-1), "const let var") && s.kind(at+1) == '=' && s.scope(at).to > i {
			return at + 2
		}
	}
	return -1
}

// heldClient gives the client that a declaration of a module holds or, if it is a function, returns.
func (g *graph) heldClient(p *part, hops int) client {
	m, values := p.module, []int{p.value}
	if p.holdsFunction() {
		values = m.results(p)
	} else if p.value != 0 { // it may be set when it is first needed
		for _, at := range m.places[p.name] {
			if c := m.change(at); c.made && !c.inside {
				values = append(values, c.value)
			}
		}
	}
	for _, value := range values {
		if c := g.clientAt(m, value, hops); c.rule != nil {
			return c
		}
	}
	return client{}
}

// clientAt gives the client that the expression at a token makes, names or has as one of its choices.
func (g *graph) clientAt(m *module, value, hops int) client {
	if value <= 0 || hops < 0 || m.isFunction(value) {
		return client{}
	}
	for i, end := value, m.itemEnd(value); i <= end; i = max(i, m.pair(i)) + 1 {
		if m.kind(i) != kindWord || m.kind(i-1) == '.' {
			continue
		}
		if c := g.namedClient(m, i, hops); c.rule != nil {
			return c
		}
	}
	return client{}
}

func (g *graph) namedClient(m *module, at, hops int) client {
	symbols, last := m.lookup(at), at
	if m.kind(at+1) == '(' {
		last = m.pair(at + 1)
	}
	whole := m.is(last+1, ";,):e")
	if len(symbols) == 0 && last == at && whole {
		return g.clientAt(m, m.localValue(at), hops-1)
	}
	targets := g.search(&part{}).targets(m, symbols, "")
	for _, sym := range symbols {
		if c := sym.makes(m.callee(at), m.property(at) == "", len(targets) == 0); c.rule != nil {
			return c
		}
	}
	for _, t := range targets {
		if whole && t.holdsFunction() == (last > at) {
			if c := g.heldClient(t.part, hops-1); c.rule != nil {
				return c
			}
		}
	}
	return client{}
}

// makes gives the client that comes of calling an import, itself or by a member, whose name is callee.
// foreign says that its source is not in the repository.
func (sym symbol) makes(callee string, itself, foreign bool) client {
	name, _ := splitPackage(sym.link.specifier)
	known, named := wordlist.In(name, clientPackages) || strings.HasPrefix(name, "@aws-sdk/"), strings.HasSuffix(callee, "Client")
	switch {
	case callee == "":
	case sym.global == "inngest.Inngest":
		return client{network(), "send"}
	case wordlist.In(sym.global, httpPackages) && wordlist.In(callee, "create extend"),
		known && (named || wordlist.In(callee, clientMakers) || itself && slices.Contains([]string{"default", everything}, sym.link.name)):
		return client{effect: network()}
	case named && foreign && name != "":
		return client{effect: effect{rule: network().rule, does: "seems to be the client of a server", doubtful: true}}
	}
	return client{}
}

// databaseName gives the token, in `await a.b.name(` from first up to name, that is named like a database. It gives -1 if there is none,
// or if the code itself makes the value, from an engine's context or as a literal.
func (s *scanner) databaseName(first, name int) int {
	value := s.localValue(first)
	if s.text(first-1) != "await" || s.kind(value) == '{' || value > 0 && s.isContext(strings.ToLower(s.spelling(value))) {
		return -1
	}
	for at := first; at < name; at += 2 {
		if wordlist.In(s.spelling(at), databaseNames) {
			return at
		}
	}
	return -1
}
