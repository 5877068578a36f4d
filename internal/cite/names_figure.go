package cite

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-dev/assay/internal/match"
	"github.com/assay-dev/assay/internal/read/markdown"
	"github.com/assay-dev/assay/internal/sys/memo"
	"github.com/assay-dev/assay/internal/sys/span"
	"github.com/assay-dev/assay/internal/sys/wordlist"
)

var statedFigure = memo.Regexp(`(?:\b[Pp]ort:? |_PORT=|\blocalhost:|\b(\w+_\w+) ?[:=] ?)([1-9]\d{3,4})(?:[^\w.,+-]|[.,]?$|[.,] )`)

// Servers and tools listen on these with no word of it in the project.
const usualPorts = "1234 1313 1420 3000 3001 3306 4000 4173 4200 4321 4983 5000 5173 5432 5555 5601 5672 6006 6333 6379 7474 7687 8000 8080 8081 8501 8787 8888 " +
	"9000 9090 9092 9200 9222 9229 9323 11434 15672 27017 54321 54322 54323"

// statedFigures lists the ports of an instruction, and the values of its real settings that no code would work out. Each must stand somewhere in the repository.
func (j *judge) statedFigures() (figures []*mention) {
	const mostInBlock = 20
	if !j.genre.instructs {
		return nil
	}
	for _, block := range j.Blocks {
		if block.Kind == markdown.Code || !strings.ContainsAny(block.Text, "123456789") {
			continue
		}
		for _, at := range statedFigure().FindAllStringSubmatchIndex(block.Text, mostInBlock) {
			number, s := block.Text[at[4]:at[5]], j.sentenceAt(block, at[4])
			value, _ := strconv.ParseUint(number, 10, 0)
			isSettled := slices.ContainsFunc(s.mentions, func(m *mention) bool { return m.settled && m.Kind == match.Code && m.at.Holds(at[4]) })
			if isSettled || wordlist.In(number, usualPorts) || at[2] >= 0 && (value%100 == 0 || bits.OnesCount64(value) == 1 || !j.names().Exists(block.Text[at[2]:at[3]])) {
				continue
			}
			figures = append(figures, &mention{Key: match.Key{Kind: match.Name, Text: number, Name: number}, in: s, at: span.Of(at[4], at[5]), mood: j.moodAt(s, at[4]), figure: true})
		}
	}
	return figures
}
