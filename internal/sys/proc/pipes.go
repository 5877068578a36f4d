package proc

import (
	"io"
	"os"
	"sync"
	"time"
)

// pipes carry a command's output. With those of os/exec, the command's end would
// not be seen, nor its group killed, while a background child held one open.
type pipes struct {
	readers, writers []*os.File
	copying          sync.WaitGroup
}

// into gives a file whose contents go to out.
func (p *pipes) into(out io.Writer) (*os.File, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	p.readers, p.writers = append(p.readers, reader), append(p.writers, writer)
	p.copying.Go(func() { _, _ = io.Copy(out, reader) })
	return writer, nil
}

// drain reads what is left, once the group is dead.
func (p *pipes) drain() {
	closeAll(p.writers)
	giveUp := time.AfterFunc(pipeGrace, func() { closeAll(p.readers) })
	p.copying.Wait()
	giveUp.Stop()
	closeAll(p.readers)
}

func closeAll(files []*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}
