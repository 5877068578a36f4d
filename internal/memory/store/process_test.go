package store

import (
	"bufio"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/assay-dev/assay/internal/testenv"
)

// writerVariable makes the test binary a writer, which takes ROOT URL COUNT [repair].
const writerVariable = "ASSAY_TEST_WRITER"

func TestMain(m *testing.M) {
	if os.Getenv(writerVariable) == "" {
		os.Exit(m.Run())
	}
	if err := runWriter(Place{Root: os.Args[1], URL: os.Args[2], Project: "p"}, must(strconv.Atoi(os.Args[3])), len(os.Args) > 4); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// runWriter prints an empty line when it starts, and then each sha that was acknowledged.
func runWriter(place Place, count int, repair bool) error {
	ctx, s := context.Background(), must(Open(place, Options{}))
	defer s.Close()
	fmt.Println()
	for i := range count {
		shas, err := s.Add(ctx, memoryOf(fmt.Sprint("note ", os.Getpid(), " ", i)))
		if err != nil {
			return err
		}
		fmt.Println(shas[0])
		if repair && rand.IntN(8) == 0 {
			_, err = s.Erase(ctx, "", shas[0])
		} else if repair && rand.IntN(8) == 0 {
			_, err = s.Rebuild(ctx, false)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

type writer struct {
	*exec.Cmd
	out    *bufio.Scanner
	stderr strings.Builder
}

func writerArgs(place Place, count int, more ...string) []string {
	return append([]string{must(os.Executable()), place.Root, place.URL, strconv.Itoa(count)}, more...)
}

func startWriter(t *testing.T, args []string) *writer {
	w := &writer{Cmd: exec.CommandContext(t.Context(), args[0], args[1:]...)}
	w.Env, w.Stderr = append(os.Environ(), writerVariable+"=1"), &w.stderr
	w.out = bufio.NewScanner(must(w.StdoutPipe()))
	check(t, w.Start())
	w.out.Scan()
	return w
}

func (w *writer) acknowledged() (shas []string, err error) {
	for w.out.Scan() {
		shas = append(shas, w.out.Text())
	}
	return shas, w.Wait()
}

// wantAllKept runs the next command, and looks for every acknowledged record.
func wantAllKept(t *testing.T, place Place, shas []string) map[string]*Node {
	t.Helper()
	add(t, open(t, place), "next")
	memories := wantSound(t, place, Current)
	for _, sha := range shas {
		if memories[sha] == nil {
			t.Fatalf("%s was acknowledged, and is lost", sha)
		}
	}
	return memories
}

func TestEightProcesses(t *testing.T) {
	onBoth(t, func(t *testing.T, place Place) {
		const each = 15
		results := make([][]string, 8)
		var writers sync.WaitGroup
		for i := range results {
			args := writerArgs(place, each)
			if i == 0 {
				args = append(args, "repair")
			}
			w := startWriter(t, args)
			writers.Go(func() {
				var err error
				if results[i], err = w.acknowledged(); err != nil {
					t.Errorf("%v: %s", err, &w.stderr)
				}
			})
		}
		add(t, open(t, place), "meanwhile")
		for range 10 {
			if standing, drift := inspectPlace(t, place); standing == Diverged || standing == Unreadable || len(drift) > 0 {
				t.Errorf("while others write: standing %d, drift %v", standing, drift)
			}
		}
		writers.Wait()
		var shas []string
		for _, result := range results {
			shas = append(shas, result...)
		}
		if memories := wantAllKept(t, place, shas); len(shas) != 8*each || len(memories) != len(shas)+2 {
			t.Errorf("%d acknowledged, %d stored", len(shas), len(memories))
		}
	})
}

func TestKilledAtRandom(t *testing.T) {
	onBoth(t, func(t *testing.T, place Place) {
		kills := 200
		if place.URL != "" {
			kills = 40
		}
		random := rand.New(rand.NewPCG(3, 9))
		shas := []string{add(t, open(t, place), "first")}
		for kill := range kills {
			w := startWriter(t, writerArgs(place, 1<<20, "repair"))
			if kill%4 == 0 && w.out.Scan() { // on a slow machine the others may all fall in the first write
				shas = append(shas, w.out.Text())
			}
			time.Sleep(time.Duration(random.IntN(15_000)) * time.Microsecond)
			check(t, w.Process.Kill())
			more, _ := w.acknowledged()
			if shas = append(shas, more...); w.stderr.Len() > 0 {
				t.Fatalf("after kill %d the next command failed: %s", kill, &w.stderr)
			}
			if kill%10 == 0 {
				wantSound(t, place, Current, Behind, Interrupted)
			}
		}
		wantAllKept(t, place, shas)
	})
}

// A limit on file size makes the system itself cut writes short, as a full disk does.
func TestNoRoomToGrow(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "sh")
	for _, blocks := range []int{1, 7, 40, 90} {
		place := filePlace(t)
		w := startWriter(t, append([]string{"sh", "-c", `ulimit -f "$0" && exec "$@"`, strconv.Itoa(blocks)}, writerArgs(place, 1000)...))
		shas, err := w.acknowledged()
		if err == nil || !strings.Contains(w.stderr.String(), "too large") {
			t.Errorf("%d blocks: %v: %s", blocks, err, &w.stderr)
		}
		if memories := wantAllKept(t, place, shas); len(memories) != len(shas)+1 {
			t.Errorf("%d acknowledged, %d stored", len(shas), len(memories)-1)
		}
	}
}

func TestPostgresStoppedMidWrite(t *testing.T) {
	t.Parallel()
	server := testenv.OwnPostgres(t)
	place := Place{URL: server.Database(t), Project: "p"}
	var shas []string
	for stop := range 4 {
		w := startWriter(t, writerArgs(place, 1<<20, "repair"))
		if !w.out.Scan() {
			t.Fatalf("%v: %s", w.Wait(), &w.stderr)
		}
		shas = append(shas, w.out.Text())
		time.Sleep(time.Duration(stop*13) * time.Millisecond)
		server.Stop()
		more, err := w.acknowledged()
		if shas = append(shas, more...); err == nil {
			t.Error("the writer did not notice")
		}
		server.Start(t)
		wantAllKept(t, place, shas)
	}
}
