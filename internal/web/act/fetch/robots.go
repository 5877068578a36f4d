package fetch

import (
	"strconv"
	"strings"
	"time"
)

// robots is what a site's robots.txt says to assay (RFC 9309).
type robots struct {
	rules []rule
	delay time.Duration
}

type rule struct {
	pattern string
	allows  bool
}

// parseRobots takes the groups that name assay or, if there is none, those for everyone.
func parseRobots(text string) robots {
	groups := map[string]*robots{}
	var current []*robots
	naming := false
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		key, value, _ := strings.Cut(line, ":")
		key, value = strings.ToLower(strings.Trim(key, " \t\ufeff")), strings.TrimSpace(value)
		switch key {
		case "user-agent":
			if !naming {
				current = nil
			}
			name := strings.ToLower(value)
			if groups[name] == nil {
				groups[name] = &robots{}
			}
			current, naming = append(current, groups[name]), true
		case "allow", "disallow", "crawl-delay":
			naming = false
			for _, group := range current {
				group.add(key, value)
			}
		}
	}
	for _, name := range []string{product, "*"} {
		if group := groups[name]; group != nil {
			return *group
		}
	}
	return robots{}
}

func (r *robots) add(key, value string) {
	if key != "crawl-delay" && value != "" {
		r.rules = append(r.rules, rule{value, key == "allow"})
	} else if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
		r.delay = time.Duration(min(seconds, longestWait.Seconds()) * float64(time.Second))
	}
}

// allows goes by the longest pattern that matches, and by Allow in a tie.
func (r robots) allows(path string) bool {
	best := rule{allows: true}
	for _, rule := range r.rules {
		if longer := len(rule.pattern) - len(best.pattern); (longer > 0 || longer == 0 && rule.allows) && matches(rule.pattern, path) {
			best = rule
		}
	}
	return best.allows
}

func matches(pattern, path string) bool {
	pattern, toEnd := strings.CutSuffix(pattern, "$")
	parts := strings.Split(pattern, "*")
	rest, ok := strings.CutPrefix(path, parts[0])
	for i := 1; ok && i < len(parts); i++ {
		if toEnd && i == len(parts)-1 {
			return strings.HasSuffix(rest, parts[i])
		}
		_, rest, ok = strings.Cut(rest, parts[i])
	}
	return ok && (!toEnd || rest == "")
}
