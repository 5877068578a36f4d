package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"github.com/assay-dev/assay/internal/journal"
	"github.com/assay-dev/assay/internal/mask"
	"github.com/assay-dev/assay/internal/memory/store"
	"github.com/assay-dev/assay/internal/read/text"
	"github.com/assay-dev/assay/internal/read/tree"
	"github.com/assay-dev/assay/internal/report"
	"github.com/assay-dev/assay/internal/wording"
)

func newJournalShow() *cobra.Command {
	var flags journalFlags
	var last uint
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "show [FILE]",
		Short: "List a log's records",
		Long: `List a log's records, oldest first, with any secret masked. A broken log is listed
whole; the break is then named, and the exit code is 1.`,
		Example: `  assay journal show log.jsonl
  assay journal show --project api --last 20 --format json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			log, err := flags.open(cmd, args)
			if err != nil {
				return err
			}
			defer func() { _ = log.Close() }()
			format := recordAsText
			if asJSON {
				format = recordAsJSON
			}
			result, err := showRecords(cmd.OutOrStdout(), log, last, format)
			switch err = cmp.Or(err, result.Newer); {
			case err != nil:
				return fmt.Errorf("%s: %w", log.Name, err)
			case result.Break != nil:
				printError(cmd.ErrOrStderr(), fmt.Errorf("%s: %w", log.Name, result.Break))
				return errFindings
			case result.Tip.Seq == 0:
				return fmt.Errorf("%s: the log has no records", log.Name)
			}
			return nil
		},
	}
	flags.addTo(cmd)
	cmd.Flags().UintVarP(&last, "last", "n", 0, "list only the newest `N` records (also --limit)")
	aliasFlag(cmd, "limit", "last")
	addJSONFlag(cmd, &asJSON, "write `FORMAT`: text, or json for the stored lines")
	return cmd
}

func showRecords(to io.Writer, log io.Reader, last uint, format func([]byte) string) (journal.Result, error) {
	var verifier journal.Verifier
	var newest [][]byte
	var unread error
	out, lines := bufio.NewWriter(to), text.NewLines(log, journal.MaxLine)
	for next, ok := lines.Next(); ok; next, ok = lines.Next() {
		if next.TooLong {
			return journal.Result{}, cmp.Or(out.Flush(), journal.ErrLongLine)
		}
		verifier.Line(next.Number, next.Bytes)
		switch line := bytes.Trim(next.Bytes, text.Mark+" \t\r"); {
		case len(line) == 0:
		case last == 0:
			if unread == nil { // else only the verdict is still wanted
				_, unread = fmt.Fprintln(out, format(line))
			}
		case uint(len(newest)) == last:
			newest = append(newest[1:], append(newest[0][:0], line...))
		default:
			newest = append(newest, bytes.Clone(line))
		}
	}
	for _, line := range newest {
		fmt.Fprintln(out, format(line))
	}
	if err := out.Flush(); err != nil && !isClosedPipe(err) {
		return journal.Result{}, err
	}
	return verifier.Finish(), lines.Err()
}

// A shownRecord names all of the journal's members, so that Own is left with the writer's.
type shownRecord struct {
	V      int            `json:"v"`
	Seq    uint64         `json:"seq"`
	Epoch  uint64         `json:"epoch"`
	More   uint64         `json:"more"`
	Time   string         `json:"time"`
	Prev   string         `json:"prev"`
	Sha    string         `json:"sha"`
	Kind   string         `json:"kind"`
	Digest string         `json:"digest"`
	Hash   string         `json:"hash"`
	Salt   string         `json:"salt"`
	Text   *string        `json:"text"`
	Own    jsontext.Value `json:",embed"` //nolint:staticcheck // it knows only the older name, inline
}

// shownText masks a record's text, and all of it if it was copied from a file of credentials.
func (r shownRecord) shownText() string {
	var source struct {
		Path string `json:"path"`
	}
	_ = json.Unmarshal(r.Own, &source) // most records name no file
	return mask.ForCopy(source.Path, *r.Text, (*tree.Tree)(nil).Credentials(source.Path)).Text()
}

func recordAsText(line []byte) string {
	const width = 100
	var r shownRecord
	if json.Unmarshal(line, &r) != nil {
		return "     ?  (not a record)"
	}
	text := fmt.Sprintf("%6d  %s  %-8s", r.Seq, r.Time, r.Kind)
	if r.Sha != "" {
		text += "  " + store.ShortSHA(r.Sha)
	}
	if len(r.Own) > 0 {
		text += "  " + string(r.Own)
	}
	if text = mask.Redact(text); r.Text == nil && r.Sha != "" {
		text += "  (no text)"
	} else if r.Text != nil {
		words := wording.OneLine(r.shownText())
		start := fmt.Sprintf("%.*s", width, words)
		if text += "  " + start; start != words {
			text += "..."
		}
	}
	return report.Safe(strings.TrimRight(text, " "))
}

// recordAsJSON looks for secrets in the decoded text too, where escapes do not hide them.
func recordAsJSON(line []byte) string {
	var r shownRecord
	at := bytes.LastIndex(line, []byte(`,"text":"`))
	if json.Unmarshal(line, &r) != nil || r.Text == nil || at < 0 {
		return mask.Redact(string(line))
	}
	text, _ := jsontext.AppendQuote(nil, r.shownText()) // it was decoded, so it is UTF-8
	return mask.Redact(string(line[:at])) + `,"text":` + string(text) + "}"
}
